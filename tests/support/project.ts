import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { inject } from 'vitest'
import { builtCodeCommand } from './built-code.ts'

/** Gives a plugin this checkout's packages, as its own `npm install` would, and a way to run its scripts. */
export function asProject(machine, dir) {
  symlinkSync(inject('projectModules'), join(dir, '../node_modules'))
  return (script, args = [], env = {}) =>
    machine.run(['npm', 'run', '--silent', script, '--', ...args], { cwd: dir, env })
}

const BUILD = `const { resolveProject } = await load('index.js')
const { THIS_COMMAND, buildAll } = await load('build/build.js')
await buildAll(resolveProject({ plugin: '.' }).local, THIS_COMMAND)`

/** Installs and builds the plugin in `cwd`, as every command does before it boots a host, and boots none. */
export function buildWithoutHost(machine, cwd) {
  return machine.run(builtCodeCommand(BUILD), { cwd })
}
