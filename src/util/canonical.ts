/** Keys that say what an object is come first, so that sorted text still reads well. */
const LEADING = ['version', 'role', 'name', 'type', 'source', 'description']

export function compareText(a: string, b: string): number {
  if (a < b) return -1
  return a > b ? 1 : 0
}

function compareKeys(a: string, b: string): number {
  const rankA = LEADING.indexOf(a)
  const rankB = LEADING.indexOf(b)
  if (rankA < 0 && rankB < 0) return compareText(a, b)
  if (rankA < 0) return 1
  if (rankB < 0) return -1
  return rankA - rankB
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** A copy of a JSON value with its keys in one fixed order, and `edit` applied to every string in that order. */
export function canonical<T>(value: T, edit: (text: string, key: string) => string = (text) => text, key = ''): T {
  if (typeof value === 'string') return edit(value, key) as T
  if (Array.isArray(value)) return value.map((item) => canonical(item, edit, key)) as T
  if (!isRecord(value)) return value
  const keys = Object.keys(value).filter((name) => value[name] !== undefined)
  return Object.fromEntries(keys.toSorted(compareKeys).map((name) => [name, canonical(value[name], edit, name)])) as T
}

export function canonicalJson(value: unknown): string {
  return JSON.stringify(canonical(value))
}
