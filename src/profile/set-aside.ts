import { isDeepStrictEqual } from 'node:util'
import { type Node, isMap, isSeq } from 'yaml'
import { type Row, parseRows } from '../plugin/rows.ts'
import { DevError, badInput } from '../support/errors.ts'
import { parseYamlDocument } from '../support/yaml.ts'

const PREFIX = '# (adopted by dsh-dev) '

/** Comments out the hand-inserted rows `ids`: a repeated id would stop the boot. `bringBack` undoes it. */
export function setAside(text: string, ids: string[], path: string): string {
  const list = parseYamlDocument(text, path).contents
  if (ids.length === 0 || !isSeq(list)) return text
  const isAdopted = (row: unknown): boolean => isMap(row) && ids.includes(row.get('id') as string)
  const nodes = list.items.flatMap((entry): Node[] => {
    const inserted = isMap(entry) ? entry.get('insert') : undefined
    if (!isSeq<Node>(inserted) || !inserted.items.some(isAdopted)) return []
    return inserted.items.every(isAdopted) ? [entry] : inserted.items.filter(isAdopted)
  })
  const spans = nodes.map(({ range }) => [range?.[0] ?? 0, text.slice(0, range?.[1]).trimEnd().length] as const)
  const result = text.replace(/(?<=^\uFEFF?|\n)(?!\uFEFF)[^\r\n]+/g, (line: string, at: number) => {
    return spans.some(([start, end]) => at < end && at + line.length > start) ? PREFIX + line : line
  })
  if (leavesOnlyOthers(result, parseRows(text, path), ids)) return result
  throw badInput(
    'CANNOT_ADOPT',
    `In ${path}, the row ${ids.map((id) => `"${id}"`).join(', ')} cannot be commented out without touching other rows.`,
    'Give it lines of its own, or remove it.',
  )
}

export function bringBack(text: string): string {
  return text.replace(/(?<=^|^\uFEFF)# \(adopted by dsh-dev\) /gm, '')
}

function leavesOnlyOthers(text: string, before: Row[], ids: string[]): boolean {
  const expected = before.flatMap((entry) => {
    if (!entry.insert?.length) return [entry]
    const insert = entry.insert.filter((row) => !ids.includes(row.id ?? ''))
    return insert.length > 0 ? [{ ...entry, insert }] : []
  })
  try {
    return isDeepStrictEqual(parseRows(text, ''), expected)
  } catch (error) {
    if (error instanceof DevError) return false
    throw error
  }
}
