import { differences } from '../../report/difference.ts'
import type { ChatRequest } from '../chat.ts'
import { Masking } from './mask.ts'

/** A hexadecimal run, a number, or a character that may need escaping. */
const WORD_PART = /((?=[a-f]*\d)[0-9a-f]{6,}|(?<![a-z])[a-f]{6,}(?![a-z]))|(\d+)|\W/g

/** A pattern that matches the word with any other numbers and hexadecimal runs in it. */
function shapeOf(word: string): string {
  return word.replace(WORD_PART, (part, hex, digits) => {
    if (hex) return '[0-9a-f]+'
    if (digits) return '\\d+'
    return part.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')
  })
}

/** The words of a text, with what separates them. */
function wordsOf(text: unknown): string[] {
  return typeof text === 'string' ? text.split(/([\s"',]+)/) : []
}

/** A line for dsh-dev.yml under which two requests are the same, if they differ only in what looks new in each run. */
export function suggestMasks(recorded: ChatRequest, asked: ChatRequest): string | undefined {
  const shapes = new Set<string>()
  for (const { before, after } of differences(recorded, asked)) {
    const was = wordsOf(before)
    const is = wordsOf(after)
    if (was.length === 0 || was.length !== is.length) return undefined
    for (const [at, word] of was.entries()) {
      if (word === is[at]) continue
      // A pattern for a short number alone would match every number, so it includes the word before.
      const lead = /[g-z:-]/i.test(word) || word.length > 8 || at < 2 ? '' : was.slice(at - 2, at).join('')
      shapes.add(shapeOf(lead + word))
    }
  }
  const masks = Object.fromEntries([...shapes].map((shape, at) => [`volatile${at || ''}`, shape]))
  if (shapes.size === 0 || shapes.size > 3) return undefined
  const masked = (request: ChatRequest): string => JSON.stringify(new Masking({}, masks).storedRequest(request))
  if (masked(recorded) !== masked(asked)) return undefined
  const entries = Object.entries(masks).map(([name, shape]) => `${name}: '${shape.replaceAll("'", "''")}'`)
  return `masks: { ${entries.join(', ')} }`
}
