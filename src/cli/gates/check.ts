import { checkGate } from '../../gates/check/gate.ts'
import { type HostFlags, runGate } from '../../gates/runner.ts'
import { subjectsOf } from '../../project/project.ts'
import { type GateFlags, printGateResult } from '../findings.ts'

export default async function (flags: GateFlags & HostFlags & { plugin?: string[] }): Promise<void> {
  printGateResult(flags, await runGate(checkGate(flags), subjectsOf(flags.plugin, 'any package'), flags))
}
