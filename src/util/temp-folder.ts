import { appendFileSync, lstatSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs'
import { hostname, tmpdir } from 'node:os'
import { join } from 'node:path'
import { codeOf, unlessBroken } from './errors.ts'
import { remove } from './files.ts'

export const TEMP_PREFIX = 'dsh-dev-'
/** A line for each process that uses the folder. A name alone would not prove that the folder is ours. */
const USERS_FILE = '.dsh-dev-processes'

export interface TempFolder extends Disposable {
  path: string
}

export function tempFolder(): TempFolder {
  const path = realpathSync(mkdtempSync(join(tmpdir(), TEMP_PREFIX)))
  noteUser(path, process.pid)
  return { path, [Symbol.dispose]: () => remove(path) }
}

export function noteUser(folder: string, pid: number): void {
  appendFileSync(join(folder, USERS_FILE), `${pid} ${hostname()}\n`)
}

/** Whether it is a temporary folder of ours, and every process that used it has ended. */
export function isAbandoned(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false })
  if (!stats?.isDirectory() || stats.uid !== process.getuid?.()) return false
  const users = unlessBroken(() => readFileSync(join(folder, USERS_FILE), 'utf8'))
  return users !== undefined && users.trim().split('\n').every(hasEnded)
}

/** A process on another host name counts as running: a container that shares the folder has its own process ids. */
function hasEnded(user: string): boolean {
  const [pid, machine] = user.split(' ')
  try {
    process.kill(Number(pid), 0)
    return false
  } catch (error) {
    return codeOf(error) === 'ESRCH' && machine === hostname()
  }
}
