import { isRecord } from '../util/canonical.ts'
import { diffWordsWithSpace } from '../vendor/diff.ts'

/** One place where two JSON values differ. A side that lacks the place is undefined. */
export interface Difference {
  path: string
  before: unknown
  after: unknown
}

export function differences(before: unknown, after: unknown, path = ''): Difference[] {
  if (isRecord(before) && isRecord(after)) {
    const own = (record: Record<string, unknown>, key: string): unknown =>
      Object.hasOwn(record, key) ? record[key] : undefined
    const keys = new Set([...Object.keys(before), ...Object.keys(after)])
    return [...keys].flatMap((key) => differences(own(before, key), own(after, key), path ? `${path}.${key}` : key))
  }
  // A list of plain values, such as an enum, reads best whole.
  if (Array.isArray(before) && Array.isArray(after) && [...before, ...after].some((item) => typeof item === 'object')) {
    const length = Math.max(before.length, after.length)
    return Array.from({ length }, (_, at) => differences(before[at], after[at], `${path}[${at}]`)).flat()
  }
  return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, before, after }]
}

export interface Span {
  kind: 'same' | 'removed' | 'added'
  text: string
}

const CONTEXT = 50
const LONGEST_CHANGE = 600

/** A difference word by word, whole. */
export function spansOf({ before, after }: Difference): Span[] {
  const parts =
    typeof before === 'string' && typeof after === 'string'
      ? diffWordsWithSpace(before, after, { maxEditLength: 500 })
      : undefined
  if (!parts) {
    const whole = (kind: Span['kind'], value: unknown): Span[] =>
      value === undefined ? [] : [{ kind, text: JSON.stringify(value) }]
    return [...whole('removed', before), ...whole('added', after)]
  }
  return parts.map(({ added, removed, value }) => ({
    kind: added ? 'added' : removed ? 'removed' : 'same',
    text: value,
  }))
}

/** A long change by its start, and a long unchanged stretch by the ends that touch a change. */
function shortened({ kind, text }: Span, at: number, all: Span[]): Span {
  const more = text.length - LONGEST_CHANGE
  if (kind !== 'same')
    return { kind, text: more > 0 ? `${text.slice(0, LONGEST_CHANGE)}… (${more} more characters)` : text }
  const head = at === 0 ? '' : text.slice(0, CONTEXT)
  const tail = at === all.length - 1 ? '' : text.slice(-CONTEXT)
  return { kind, text: text.length > head.length + tail.length + 20 ? `${head}…${tail}` : text }
}

export function isCut(difference: Difference): boolean {
  return spansOf(difference).some(({ kind, text }) => kind !== 'same' && text.length > LONGEST_CHANGE)
}

/** As `git diff --word-diff` shows it, on one line. */
export function differenceText(difference: Difference): string {
  const marked = spansOf(difference)
    .map(shortened)
    .map(({ kind, text }) => (kind === 'same' ? text : kind === 'added' ? `{+${text}+}` : `[-${text}-]`))
  return `${difference.path}: ${marked.join('').replaceAll('\n', '\\n')}`
}
