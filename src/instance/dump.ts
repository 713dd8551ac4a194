import type { Host } from '../host/host.ts'
import { explainCrash, unmatchedRows } from '../host/output.ts'
import { failed } from '../support/errors.ts'
import { tempFolder } from '../support/files.ts'
import { nearest } from '../support/nearest.ts'
import { run } from '../support/process.ts'
import { sealedEnvironment } from './environment.ts'
import { castShadow } from './shadow.ts'

/** Asks the host to compose a home's patches. A row that matches nothing only gets a warning there. */
export async function refuseUnmatchedRows(host: Host, home: string): Promise<void> {
  // In a copy: this rewrites a file of the profile, which a host that is starting there may read half-written.
  using shadow = tempFolder()
  castShadow(home, shadow.path)
  const env = { ...sealedEnvironment(shadow.path), DSH_HOME: shadow.path }
  const dump = await run([...host.command, '--profile', 'web', '--dump-config'], {
    cwd: shadow.path,
    env,
    timeoutMs: 60_000,
  })
  const output = dump.output.replaceAll(shadow.path, home)
  if (!dump.ok)
    throw failed('BAD_PATCH', `DSH cannot compose the profile: ${explainCrash(output)}`, 'Correct that file.')
  const [unmatched] = unmatchedRows(output)
  if (!unmatched) return
  const ids = [...dump.stdout.matchAll(/^- id: (\S+)/gm)].map(([, id = '']) => id)
  throw failed(
    'UNMATCHED_ROW',
    `A patch in ${unmatched.source.replace(`${home}/`, '')} does nothing: ${unmatched.problem}.`,
    unmatched.id
      ? `The nearest ids are ${nearest(unmatched.id, ids).join(', ')}. A new row goes under "insert:".`
      : 'Give the row an id.',
  )
}
