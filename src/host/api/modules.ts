import { existsSync, globSync, realpathSync } from 'node:fs'
import { join, posix } from 'node:path'
import { isRecord } from '../../util/canonical.ts'
import { readText } from '../../util/files.ts'
import { HOST_SCOPE } from '../acquire/locks.ts'

/** Something that can be imported from a host. */
export interface Importable {
  specifier: string
  code: string | undefined
  types: string | undefined
}

export function entriesIn(modules: string): Importable[] {
  return globSync(`${HOST_SCOPE}*`, { cwd: modules }).flatMap((name) => {
    const dir = realpathSync(join(modules, name))
    const manifest = JSON.parse(readText(join(dir, 'package.json')) ?? '{}')
    const existing = (file: unknown): string | undefined =>
      typeof file === 'string' && existsSync(join(dir, file)) ? join(dir, file) : undefined
    const table: Record<string, unknown> = manifest.exports?.['.'] ? manifest.exports : { '.': manifest.main }
    return Object.entries(table).flatMap(([subpath, target]) => {
      if (/\*|\.\w+$/.test(subpath)) return []
      const conditions: Record<string, unknown> = isRecord(target) ? target : { default: target }
      return {
        specifier: posix.join(name, subpath),
        code: existing(conditions.import) ?? existing(conditions.default),
        types: existing(conditions.types) ?? (subpath === '.' ? existing(manifest.types) : undefined),
      }
    })
  })
}

/** The names that each exports, by specifier. `*` stands for those that come from another module. */
export async function exportedNames(files: Importable[]): Promise<Map<string, string[]>> {
  const { init, parse } = await import('es-module-lexer')
  await init()
  const namesOf = ({ code }: Importable): string[] =>
    parse((code && readText(code, 64)) ?? '')[1].map((one) =>
      'name' in one && /^[\w$]+$/.test(one.name) ? one.name : '*',
    )
  return new Map(files.map((file) => [file.specifier, namesOf(file)]))
}
