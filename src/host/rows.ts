import { badInput, failed } from '../util/errors.ts'
import { parseYaml } from '../util/yaml.ts'

/** An entry of a patch file: it changes the row `id`, or inserts rows. */
export interface Row {
  id?: string
  name?: string
  config?: unknown
  insert?: Row[]
  group?: boolean
  [key: string]: unknown
}

export function parseRows(text: string, path: string): Row[] {
  const rows = parseYaml(text, path) ?? []
  if (Array.isArray(rows) && rows.every(isRow)) return rows
  throw badInput('BAD_PATCH', `${path} is not a list of patch rows.`, 'Start each row with "- id:" or "- insert:".')
}

function isRow(value: unknown): value is Row {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false
  const { insert } = value as Row
  return !insert || (Array.isArray(insert) && insert.every(isRow))
}

/** The rows that a patch adds to the tree, those inside groups included. */
export function insertedRows(patch: Row[]): Row[] {
  const withChildren = (row: Row): Row[] => {
    return [row, ...(row.group && Array.isArray(row.config) ? row.config.filter(isRow).flatMap(withChildren) : [])]
  }
  return patch.flatMap((entry) => entry.insert ?? []).flatMap(withChildren)
}

export function refuseRepeatedRows(patch: Row[]): void {
  const ids = insertedRows(patch).flatMap((row) => row.id ?? [])
  const repeated = ids.find((id, at) => ids.indexOf(id) !== at)
  if (repeated)
    throw failed(
      'REPEATED_ROW',
      `The row id "${repeated}" is inserted twice, which stops the boot.`,
      'Rename or remove one.',
    )
}

/** The rows of others that a patch changes. */
export function patchedRowIds(patch: Row[]): string[] {
  const own = insertedRows(patch).map(({ id }) => id)
  return [...new Set(patch.flatMap(({ id }) => (id && !own.includes(id) ? [id] : [])))]
}
