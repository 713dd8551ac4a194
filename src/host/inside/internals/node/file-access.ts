import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { attach, intercept } from '../hooks.ts'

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

type Access = 'read' | 'write'

/** Tells `listener` of each path that anything in this process asks `node:fs` for, while that call is on the stack. */
export function onFileAccess(listener: (path: string, access: Access, method: string) => void): void {
  const patch = (name: string, pathAt: number, access: Access): void => {
    const around = (run: (...args: unknown[]) => unknown, args: unknown[]): unknown => {
      const given = args[pathAt]
      const opensToWrite = name === 'open' && typeof args[1] === 'string' && /[wa+]/.test(args[1])
      const path = given instanceof URL && given.protocol === 'file:' ? fileURLToPath(given) : given
      if (typeof path === 'string') listener(resolve(path), opensToWrite ? 'write' : access, name)
      return run(...args)
    }
    intercept(fs, name, around)
    // Streams, and a few others, come in one form only.
    if (`${name}Sync` in fs) intercept(fs, `${name}Sync`, around)
    if (name in fs.promises) intercept(fs.promises, name, around)
  }
  attach('node.fs', () => {
    for (const [name, pathAt] of Object.entries(WRITERS)) patch(name, pathAt, 'write')
    for (const name of [...READERS, 'copyFile', 'cp']) patch(name, 0, 'read')
    syncBuiltinESMExports()
  })
}
