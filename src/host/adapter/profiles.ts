import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readText, writeText } from '../../util/files.ts'
import { run } from '../../util/process.ts'
import type { Host } from '../host.ts'
import { type Row, parseRows } from '../rows.ts'

export interface StockProfile {
  /** Its first package.json. */
  manifest: string
  rows: Row[]
}

/** Asks the host, once, whether it ships a profile of that name. */
export async function stockProfile(
  { command, surveyDir }: Host,
  name: 'sdk' | 'headless',
): Promise<StockProfile | undefined> {
  const path = join(surveyDir, `${name}-rows.yml`)
  if (!existsSync(path)) {
    const dump = await run([...command, '--profile', name, '--dump-config'], {
      cwd: surveyDir,
      env: { ...process.env, DSH_HOME: surveyDir },
      timeoutMs: 60_000,
    })
    writeText(path, dump.ok ? dump.stdout : '[]\n')
  }
  const rows = parseRows(readText(path) ?? '', path)
  const manifest = readText(join(surveyDir, 'profiles', name, 'package.json'))
  return manifest && rows.length > 0 ? { manifest, rows } : undefined
}
