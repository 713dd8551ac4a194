import { explainCrash } from '../host/adapter/crash.ts'
import { unmatchedRows } from '../host/adapter/output.ts'
import type { Host } from '../host/host.ts'
import { failed } from '../util/errors.ts'
import { tempFolder } from '../util/temp-folder.ts'
import { nearest } from '../util/nearest.ts'
import { run } from '../util/process.ts'
import { sealedEnvironment } from './environment.ts'
import { makeShadow } from './shadow.ts'

/** Asks the host to compose a home's patches. A row that matches nothing only gets a warning there. */
export async function refuseUnmatchedRows(host: Host, home: string): Promise<void> {
  // In a copy: this rewrites a file of the profile, which a host that is starting there may read half-written.
  using root = tempFolder()
  const shadow = makeShadow(home, root.path)
  const env = { ...sealedEnvironment(shadow), DSH_HOME: shadow }
  const dump = await run([...host.command, '--profile', 'web', '--dump-config'], {
    cwd: shadow,
    env,
    timeoutMs: 60_000,
  })
  const output = dump.output.replaceAll(shadow, home)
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
