import { PROVIDERS_ROW } from '../../host/adapter/traits.ts'
import { type Row, insertedRows } from '../../host/rows.ts'
import { badInput } from '../../util/errors.ts'
import type { ProfileDescription } from '../description.ts'

/** Something that the user wrote by hand and that install would also write. */
export interface Clash {
  kind: 'provider' | 'row' | 'dependency'
  name: string
  path: string
  row?: Row
}

export function clashKey({ kind, name }: Clash): string {
  return `${kind}:${name}`
}

export function patchClashes(description: ProfileDescription, rows: Row[], path: string): Clash[] {
  const providers = rows
    .filter((row) => row.id === PROVIDERS_ROW)
    .flatMap((row) => Object.keys((row.config as { providers?: object } | undefined)?.providers ?? {}))
    .filter((name) => Object.hasOwn(description.providers, name))
  const ourIds = description.bundles.flatMap((bundle) => insertedRows(bundle.patch)).map((row) => row.id)
  return [
    ...providers.map((name) => ({ kind: 'provider' as const, name, path })),
    ...insertedRows(rows).flatMap((row) => {
      return row.id && ourIds.includes(row.id) ? [{ kind: 'row' as const, name: row.id, path, row }] : []
    }),
  ]
}

export function refuseClashes(clashes: Clash[]): void {
  if (clashes.length === 0) return
  const lines = clashes.map(({ kind, name, path }) => `  the ${kind} "${name}" in ${path}`)
  throw badInput(
    'CLASH',
    `This home already has what dsh-dev would add:\n${lines.join('\n')}`,
    "Remove or rename yours, or pass --adopt-existing: dsh-dev's then take over until uninstall gives yours back.",
  )
}
