import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { machineLacks } from '../../util/errors.ts'
import { readText, writeText } from '../../util/files.ts'
import { run } from '../../util/process.ts'
import type { Host } from '../host.ts'
import { type Row, parseRows } from '../rows.ts'
import { explainCrash } from './crash.ts'

export interface StockProfile {
  /** Its first package.json. */
  manifest: string
  rows: Row[]
}

/** Asks the host whether it ships a profile of that name. Its answer is kept, and a failure to answer is not. */
export async function stockProfile(
  { command, surveyDir, version }: Host,
  name: 'sdk' | 'headless',
): Promise<StockProfile | undefined> {
  const path = join(surveyDir, `rows-of-${name}.yml`)
  if (!existsSync(path)) {
    const dump = await run([...command, '--profile', name, '--dump-config'], {
      cwd: surveyDir,
      env: { ...process.env, DSH_HOME: surveyDir },
      timeoutMs: 60_000,
    })
    if (!dump.ok && !dump.output.includes(`profile "${name}" does not exist`))
      throw machineLacks(
        'HOST_UNSUPPORTED',
        `DSH ${version} did not list the rows of its ${name} profile: ${explainCrash(dump.output)}`,
        'Try again. "dsh-dev doctor" looks at the host.',
      )
    writeText(path, dump.ok ? dump.stdout : '[]\n')
  }
  const rows = parseRows(readText(path) ?? '', path)
  const manifest = readText(join(surveyDir, 'profiles', name, 'package.json'))
  return manifest && rows.length > 0 ? { manifest, rows } : undefined
}
