import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { newToken, tokenHash } from '../../host/inside/rows/sign-in.ts'
import { remove } from '../../util/files.ts'

// dsh-test makes a token of its own and leaves only its hash in a volume that dsh-web mounts read-only.
// So no token is on dsh-web's disk, where the agent could read it, and the agent cannot add one.

export interface RunnerKey extends Disposable {
  token: string
}

export function issueRunnerKey(folder: string): RunnerKey {
  const token = newToken()
  const path = join(folder, tokenHash(token))
  writeFileSync(path, '')
  return { token, [Symbol.dispose]: () => remove(path) }
}

export function isRunnerKey(folder: string, token: string): boolean {
  return existsSync(join(folder, tokenHash(token)))
}
