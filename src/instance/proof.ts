import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type Host, findHost } from '../host/host.ts'
import { lockedVersion } from '../host/store.ts'
import { cannotDrive } from '../host/survey.ts'
import { codeOf, messageOf } from '../support/errors.ts'
import { tempFolder, writeText } from '../support/files.ts'
import type { HostChoice } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'
import { bootHost } from './boot.ts'
import { sealedEnvironment } from './environment.ts'
import { BOOT_FAILED } from './readiness.ts'

/** Finds the host. Any but the locked one must boot once with no plugin, so its faults are never a plugin's. */
export async function provenHost(choice: HostChoice, fallbackVersion?: string): Promise<Host> {
  const host = await findHost(choice, fallbackVersion)
  const proof = join(host.surveyDir, 'boots')
  if ((host.cacheDir && host.version === lockedVersion()) || existsSync(proof)) return host
  progress(`Checking that DSH ${host.version} boots (once)`)
  using home = tempFolder()
  try {
    const env = sealedEnvironment(home.path)
    await using _running = await bootHost({ host, home: home.path, cwd: home.path, env, startTimeoutMs: 20_000 })
  } catch (error) {
    throw codeOf(error) === BOOT_FAILED ? cannotDrive(host, 'boot', messageOf(error)) : error
  }
  writeText(proof, '')
  return host
}
