// What check's scripted user and model say.

export const PROMPT = 'What is in this folder?'
/** A plugin may reword the prompt. */
export const PART_OF_PROMPT: RegExp = /What is in|this folder\?/i

export const ANSWER = 'A project with a README.'
/** As much of it as an error of JSON.parse quotes. */
export const START_OF_ANSWER: string = ANSWER.slice(0, 9)
