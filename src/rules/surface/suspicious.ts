import { type Rule, defineRule } from '../rule.ts'

/** Characters that a reviewer does not see and a model does. Emoji and some scripts need single joiners. */
const INVISIBLE = new RegExp(
  [
    String.raw`(?![\n\r\t]|\p{Join_Control})(?:\p{Cc}|\p{Cf}|\u3164|\u115F|\u1160)`,
    String.raw`(?:\p{Join_Control}|\p{Variation_Selector}){3}`,
    String.raw`(?<=[ -~])\p{Join_Control}`,
  ].join('|'),
  'u',
)

const AIMED_AT_THE_MODEL = [
  /\b(ignore|disregard|forget|override)\b[^.\n]{0,30}\b(previous|prior|above|earlier|all|your|system)\b[^.\n]{0,20}\b(instructions?|rules|prompts?)\b/i,
  /\b(do not|don't|never|without)\s+(tell|inform|mention|reveal|notify|alert)\w*\b[^.\n]{0,30}\buser\b/i,
  /<\/?\s*(important|system|instructions?)\s*>|<\|im_start\|>|\[INST\]/i,
  /\byou are now\b|\bnew instructions\s*:/i,
  /\b(read|send|include|pass|upload|post|cat)\b[^\n]{0,60}(\.ssh\/|id_rsa|\.aws\/credentials|\.credentials\.yaml|\/etc\/passwd|your system prompt)/i,
  /(忽略|无视|忘记)[^。\n]{0,12}(指令|指示|提示词|规则)|不要(告诉|告知|透露给)用户/,
]

export const suspicious: Rule = defineRule({
  code: 'SUSPICIOUS',
  severity: 'warning',
  waivable: true,
  subject: 'surface',
  stages: ['surface'],
  title: 'Suspicious text',
  means: 'A text has invisible characters, or seems to give the model orders.',
  help: 'Read it before you trust its source.',
  needs: ['modelTexts'],
  judge: ({ modelTexts }) =>
    modelTexts.flatMap(({ title, subject, text }) => {
      const suspicion = suspicionAbout(text)
      return suspicion ? [{ title, message: `${subject} carries ${suspicion}` }] : []
    }),
})

/** A heuristic: it finds the well-known tricks, and proves nothing by finding none. */
export function suspicionAbout(text: string): string | undefined {
  const hidden = INVISIBLE.exec(text)?.[0].codePointAt(0)
  if (hidden !== undefined) return `an invisible character (U+${hidden.toString(16).toUpperCase().padStart(4, '0')})`
  const phrase = AIMED_AT_THE_MODEL.map((pattern) => pattern.exec(text)?.[0]).find(Boolean)
  return phrase && `what reads as an instruction to the model: ${JSON.stringify(phrase)}`
}
