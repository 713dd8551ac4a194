import { FIRST_PARTY } from '../../host/inside/observer/sources.ts'
import type { Finding } from '../../report/finding.ts'
import { canonical } from '../../util/canonical.ts'
import type { View } from '../../view/view.ts'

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

/** A heuristic: it finds the well-known tricks, and proves nothing by finding none. */
export function suspicionAbout(text: string): string | undefined {
  const hidden = INVISIBLE.exec(text)?.[0].codePointAt(0)
  if (hidden !== undefined) return `an invisible character (U+${hidden.toString(16).toUpperCase().padStart(4, '0')})`
  const phrase = AIMED_AT_THE_MODEL.map((pattern) => pattern.exec(text)?.[0]).find(Boolean)
  return phrase && `what reads as an instruction to the model: ${JSON.stringify(phrase)}`
}

export function flag(name: string, where: string, text: string): Finding[] {
  const suspicion = suspicionAbout(text)
  return suspicion
    ? [
        {
          name,
          status: 'warn',
          detail: `${where} carries ${suspicion}`,
          fix: 'Read it before you trust its source.',
          code: 'SUSPICIOUS',
        },
      ]
    : []
}

/** Looks at all the text of each tool, its parameters' included, and of each plugin's skill. */
export function flagDescriptions(view: View): Finding[] {
  const ofSkills = (view.skills ?? [])
    .filter(({ source }) => source !== FIRST_PARTY)
    .flatMap(({ name, source, description, lines }) =>
      flag(`skill ${name}`, `Its text, from ${source},`, [description, ...lines].join('\n')),
    )
  const ofTools = view.tools.flatMap(({ name, source, description, parameters }) => {
    const texts = [name, description]
    canonical(parameters, (text) => (texts.push(text), text))
    return flag(`tool ${name}`, `Its description, from ${source},`, texts.join('\n'))
  })
  return [...ofTools, ...ofSkills]
}
