import type { Request } from '../../evidence.ts'

/** What a strict server refuses, and a lenient one lets through. */
export function malformedPart({ messages, tools }: Request): string | undefined {
  const badName = tools.find(({ name }) => !/^[\w-]{1,64}$/.test(name))
  if (badName) return `the tool name "${badName.name}", which is not 1 to 64 letters, digits, "_" and "-"`
  const badSchema = tools.find(({ schemaType = 'object' }) => schemaType !== 'object')
  if (badSchema) return `the tool "${badSchema.name}", whose parameters are no schema of the type object`
  let unanswered: string[] = []
  for (const { role, callIds, answersCall = '' } of messages) {
    if (role !== 'tool' && unanswered.length > 0) return 'a tool call with no result after it'
    if (role === 'tool' && !unanswered.includes(answersCall)) return 'a tool result with no call before it'
    unanswered = callIds ?? unanswered.filter((id) => id !== answersCall)
  }
  return undefined
}
