import { UNMEASURED, newMachine } from './machine.ts'

/** Runs `check --json`, and gives the findings of the package and of each host as one list. */
export async function check(cwd, flags = [], env = UNMEASURED) {
  const { status, stdout, output } = await newMachine(env).cli(['check', '--json', ...flags], { cwd })
  const { ok, findings, hosts } = JSON.parse(stdout)
  return { status, ok, output, findings: [...findings, ...hosts.flatMap((host) => host.findings)] }
}
