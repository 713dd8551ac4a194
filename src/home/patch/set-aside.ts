import { isDeepStrictEqual } from 'node:util'
import { type Row, parseRows } from '../../host/rows.ts'
import { DevError, badInput } from '../../util/errors.ts'
import { parseYamlDocument } from '../../util/yaml.ts'
import { type Node, isMap, isSeq } from '../../vendor/yaml.ts'
import { INSTALLER } from './block.ts'

/** The hand-written rows that a managed block takes over. */
export interface Adopted {
  /** `at` is the place of the patch in the file. */
  matches(row: Row, at: number): boolean
  /** Whether to look among the rows that are inserted, or among the patches themselves. */
  kind: 'inserts' | 'patches'
  owner: string
}

/** Comments the adopted rows out. For the installer's, `bringBack` undoes it. */
export function setAside(text: string, adopted: Adopted, path: string): string {
  const { matches, kind, owner } = adopted
  const document = parseYamlDocument(text, path)
  const list = document.contents
  if (!isSeq(list)) return text
  const nodes = list.items.flatMap((entry, at): Node[] => {
    const isAdopted = (row: unknown): boolean => isMap(row) && matches(row.toJS(document), at)
    if (kind === 'patches') return isAdopted(entry) ? [entry] : []
    const inserted = isMap(entry) ? entry.get('insert') : undefined
    if (!isSeq<Node>(inserted) || !inserted.items.some(isAdopted)) return []
    return inserted.items.every(isAdopted) ? [entry] : inserted.items.filter(isAdopted)
  })
  const spans = nodes.map(({ range }) => [range?.[0] ?? 0, text.slice(0, range?.[1]).trimEnd().length] as const)
  const result = text.replace(/(?<=^\uFEFF?|\n)(?!\uFEFF)[^\r\n]+/g, (line: string, at: number) => {
    return spans.some(([start, end]) => at < end && at + line.length > start) ? `# (adopted by ${owner}) ${line}` : line
  })
  if (readsAs(result, othersThan(adopted, parseRows(text, path)))) return result
  throw badInput(
    'CANNOT_ADOPT',
    `In ${path}, the row at line ${text.slice(0, spans[0]?.[0]).split('\n').length} cannot be commented out without touching other rows.`,
    'Give it lines of its own, or remove it.',
  )
}

/** Deletes the patches at those places in the list, with their lines. */
export function deleteRows(text: string, places: number[], path: string): string {
  const matches = (_row: Row, at: number): boolean => places.includes(at)
  const marked = setAside(text, { matches, kind: 'patches', owner: 'nobody' }, path)
  return marked.replace(/(?<=^\uFEFF?|\n)# \(adopted by nobody\) [^\n]*\n?/g, '')
}

export function bringBack(text: string): string {
  return text.replace(new RegExp(String.raw`(?<=^\uFEFF?|\n)# \(adopted by ${INSTALLER}\) `, 'g'), '')
}

function othersThan({ matches, kind }: Adopted, rows: Row[]): Row[] {
  if (kind === 'patches') return rows.filter((row, at) => !matches(row, at))
  return rows.flatMap((entry, at) => {
    if (!entry.insert?.length) return [entry]
    const insert = entry.insert.filter((row) => !matches(row, at))
    return insert.length > 0 ? [{ ...entry, insert }] : []
  })
}

function readsAs(text: string, rows: Row[]): boolean {
  try {
    return isDeepStrictEqual(parseRows(text, ''), rows)
  } catch (error) {
    if (error instanceof DevError) return false
    throw error
  }
}
