import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './machine.ts'

/** Gives a plugin this checkout's packages, as its own `npm install` would, and a way to run its scripts. */
export function asProject(machine, dir) {
  symlinkSync(join(ROOT, 'node_modules'), join(dir, '../node_modules'))
  return (script, args = [], env = {}) =>
    machine.run(['npm', 'run', '--silent', script, '--', ...args], { cwd: dir, env })
}
