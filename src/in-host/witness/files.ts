import fs from 'node:fs'
import { resolve } from 'node:path'
import type { Act, Testimony } from '../../protocol/witness.ts'
import { intercept, pluginsCall } from './callers.ts'

/** By the position of the path that each writes to. */
const WRITERS = {
  writeFile: 0,
  appendFile: 0,
  mkdir: 0,
  createWriteStream: 0,
  copyFile: 1,
  cp: 1,
  rename: 1,
  symlink: 1,
}
const READERS = ['readFile', 'readdir', 'stat', 'lstat', 'access', 'exists', 'open', 'createReadStream']

/** Notes where the plugin writes, and what it looks for in the current folder while `isInSession`. */
export function watchFiles({ written, read }: Testimony, isInSession: () => boolean): void {
  const note = (name: string, at: number, acts: Act[], counts: (path: string) => boolean): void => {
    for (const [holder, method] of [
      [fs, name],
      [fs, `${name}Sync`],
      [fs.promises, name],
    ] as const) {
      intercept(holder, method, (run, args) => {
        const what = typeof args[at] === 'string' ? resolve(args[at]) : ''
        const caller = what && counts(what) && !acts.some((act) => act.what === what) ? pluginsCall() : undefined
        if (caller && (acts === written || !caller.isLibrary)) acts.push({ what, stack: caller.stack })
        return run(...args)
      })
    }
  }
  const here = `${process.cwd()}/`
  for (const [name, at] of Object.entries(WRITERS)) note(name, at, written, () => true)
  for (const name of READERS) note(name, 0, read, (path) => isInSession() && `${path}/`.startsWith(here))
}
