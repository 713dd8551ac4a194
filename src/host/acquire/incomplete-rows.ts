import { existsSync, globSync } from 'node:fs'
import { join } from 'node:path'
import { jsonText, readText, writeText } from '../../util/files.ts'
import { yamlText } from '../../util/yaml.ts'
import { isHostPackage } from '../adapter/peers.ts'
import { type Row, insertedRows, parseRows } from '../rows.ts'
import { HOST_SCOPE } from './locks.ts'

const LACKS_FILE = 'lacks.json'

/** A row of a stock install that a wheel cannot load. */
export interface MissingRow {
  id: string
  /** The package that the wheel leaves out. */
  needs: string
}

/** Turns off each row that imports a package which is not there, in the bundle that inserts it. */
export async function disableIncompleteRows(hostDir: string): Promise<void> {
  const { init, parse } = await import('es-module-lexer')
  await init()
  const modules = join(hostDir, 'node_modules')
  const needOf = ({ name = '' }: Row): string | undefined => {
    const source = isHostPackage(name) ? readText(join(modules, name, 'lib/index.js'), 64) : undefined
    const imported = parse(source ?? '')[0].flatMap((one) => (one.type === 'static' ? [one.specifier] : []))
    const packages = imported.filter(isHostPackage).map((specifier) => specifier.split('/', 2).join('/'))
    return packages.find((needed) => !existsSync(join(modules, needed)))
  }
  const missing: MissingRow[] = []
  for (const path of globSync(`${HOST_SCOPE}*/cordis.patch.yml`, { cwd: modules }).map((name) => join(modules, name))) {
    const text = readText(path) ?? ''
    const rows = insertedRows(parseRows(text, path)).flatMap((row) => {
      const needs = needOf(row)
      return row.id && needs ? [{ id: row.id, needs }] : []
    })
    if (rows.length > 0) writeText(path, `${text}\n${yamlText(rows.map(({ id }) => ({ id, disabled: true })))}`)
    missing.push(...rows.filter(({ id }) => !missing.some((known) => known.id === id)))
  }
  writeText(join(hostDir, LACKS_FILE), jsonText(missing))
}

export function missingRows(hostDir: string): MissingRow[] {
  return JSON.parse(readText(join(hostDir, LACKS_FILE)) ?? '[]')
}
