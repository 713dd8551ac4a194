import { ROOT } from './machine.ts'

/** The command that runs `script` in a process of its own. In it, `load(path)` imports a module of dist/. */
export function builtCodeCommand(script, ...args) {
  const load = `const load = (path) => import(${JSON.stringify(`${ROOT}/dist/`)} + path)`
  return [process.execPath, '--input-type=module', '-e', `${load}\n${script}`, ...args]
}
