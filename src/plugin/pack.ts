import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pnpmCommand } from '../dsh/acquire/pnpm.ts'
import { failed } from '../support/errors.ts'
import { run } from '../support/process.ts'
import { lastLines } from '../support/terminal.ts'
import { withOwnCommand } from './dependencies.ts'

/** Packs `dir` into the empty folder `into`, and returns the tarball's path. */
export async function packFolder(dir: string, into: string, scripts: 'with scripts' | 'as it is'): Promise<string> {
  // npm 10 runs "prepare" even when told to ignore scripts.
  const command =
    scripts === 'with scripts'
      ? ['npm', 'pack', '--silent', '--no-update-notifier']
      : [...pnpmCommand(), 'pack', '--config.ignore-scripts=true', '--config.pm-on-fail=ignore']
  const packing = await run([...command, '--pack-destination', into], { cwd: dir, env: withOwnCommand() })
  const name = readdirSync(into).find((file) => file.endsWith('.tgz'))
  if (packing.ok && name) return join(into, name)
  throw failed(
    'PACK_FAILED',
    `Packing ${dir} failed: ${lastLines(packing.output, 10)}`,
    'Run "npm pack" there to see more.',
  )
}
