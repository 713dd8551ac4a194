import { builtCodeCommand } from './built-code.ts'
import { UNMEASURED, newMachine, tempDir } from './machine.ts'

/** Runs `check --json`, and gives the findings of the package and of each host as one list. */
export async function check(cwd, flags = [], env = UNMEASURED) {
  const { status, stdout, output } = await newMachine(env).cli(['check', '--json', ...flags], { cwd })
  const { ok, findings, hosts } = JSON.parse(stdout)
  return { status, ok, output, findings: [...findings, ...hosts.flatMap((host) => host.findings)] }
}

const INSTALL = `const { preparePackage } = await load('gates/check/package/subject.js')
const { addPlugins } = await load('gates/check/user-install.js')
const { installedDir, makeUsersMachine } = await load('gates/check/users-machine.js')
const { bundlesOfProject } = await load('home/bundles/needed.js')
const { findHost } = await load('host/host.js')
const { writeSealedProfile } = await load('runtime/throwaway.js')
const scratch = process.argv[1]
const { project, subject, evidence } = await preparePackage(['.'], scratch)
if (!subject) throw new Error(JSON.stringify(evidence))
const host = await findHost({})
const machine = makeUsersMachine(scratch + '/machine')
await writeSealedProfile(machine, { host, settings: project.settings, bundles: [] })
const detail = await addPlugins(subject, await bundlesOfProject(project, host), host, machine)
console.log(JSON.stringify({ detail, dir: installedDir(machine, project.plugin.name) }))`

/**
 * The steps of `check` before its first boot: it builds and packs the plugin in `cwd`, and adds it to a new home.
 * `evaluate` prints an expression in the folder where the plugin was installed.
 */
export async function installAsCheckDoes(machine, cwd) {
  const { status, stdout, output } = await machine.run(builtCodeCommand(INSTALL, tempDir()), { cwd, env: UNMEASURED })
  if (status !== 0) throw new Error(output)
  const { detail, dir } = JSON.parse(stdout)
  const evaluate = async (expression) =>
    (await machine.run([process.execPath, '--print', expression], { cwd: dir })).output
  return { detail, evaluate }
}
