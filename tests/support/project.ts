import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { inject } from 'vitest'

/** Gives a plugin this checkout's packages, as its own `npm install` would, and a way to run its scripts. */
export function asProject(machine, dir) {
  symlinkSync(inject('projectModules'), join(dir, '../node_modules'))
  return (script, args = [], env = {}) =>
    machine.run(['npm', 'run', '--silent', script, '--', ...args], { cwd: dir, env })
}
