import { differences } from '../../report/difference.ts'
import type { ChatRequest } from '../chat.ts'
import { Masking } from './mask.ts'

/** A word with its digits and hexadecimal runs left open. */
function shapeOf(word: string): string {
  return word.replace(/((?=[a-f]*\d)[0-9a-f]{6,}|(?<![a-z])[a-f]{6,}(?![a-z]))|(\d+)|\W/g, (part, hex, digits) =>
    hex ? '[0-9a-f]+' : digits ? '\\d+' : part.replace(/[\\^$.*+?()[\]{}|]/, '\\$&'),
  )
}

/** A line for dsh-dev.yml under which two requests are the same, if they differ only in what looks new in each run. */
export function suggestMasks(recorded: ChatRequest, asked: ChatRequest): string | undefined {
  const shapes = new Set<string>()
  for (const { before, after } of differences(recorded, asked)) {
    const [was = [], is = []] = [before, after].map((text) =>
      typeof text === 'string' ? text.split(/([\s"',]+)/) : [],
    )
    if (was.length === 0 || was.length !== is.length) return undefined
    for (const [at, word] of was.entries()) {
      if (word === is[at]) continue
      // A bare number is told from all others by the word before it.
      const lead = /[g-z:-]/i.test(word) || word.length > 8 || at < 2 ? '' : was.slice(at - 2, at).join('')
      shapes.add(shapeOf(lead + word))
    }
  }
  const masks = Object.fromEntries([...shapes].map((shape, at) => [`volatile${at || ''}`, shape]))
  const [one, other] = [recorded, asked].map((request) => JSON.stringify(new Masking({}, masks).storedRequest(request)))
  if (shapes.size === 0 || shapes.size > 3 || one !== other) return undefined
  return `masks: { ${Object.entries(masks)
    .map(([name, shape]) => `${name}: '${shape.replaceAll("'", "''")}'`)
    .join(', ')} }`
}
