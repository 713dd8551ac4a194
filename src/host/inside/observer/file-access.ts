import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { intercept } from '../internals/intercept.ts'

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

/** Tells `note` of each path that anything in this process asks `node:fs` for, while that call is on the stack. */
export function onFileAccess(note: (path: string, access: 'read' | 'write', method: string) => void): void {
  const watch = (name: string, at: number, access: 'read' | 'write'): void => {
    for (const [holder, method] of [
      [fs, name],
      [fs, `${name}Sync`],
      [fs.promises, name],
    ] as const) {
      intercept(holder, method, (run, args) => {
        const given = args[at]
        const isWrite = name === 'open' && /[wa+]/.test(typeof args[1] === 'string' ? args[1] : '')
        if (typeof given === 'string' || given?.protocol === 'file:')
          note(typeof given === 'string' ? resolve(given) : fileURLToPath(given), isWrite ? 'write' : access, name)
        return run(...args)
      })
    }
  }
  for (const [name, at] of Object.entries(WRITERS)) watch(name, at, 'write')
  for (const name of [...READERS, 'copyFile', 'cp']) watch(name, 0, 'read')
  syncBuiltinESMExports()
}
