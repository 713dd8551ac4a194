import { compatGate } from '../../gates/compat/gate.ts'
import { type HostFlags, runGate } from '../../gates/runner.ts'
import { subjectsOf } from '../../project/project.ts'
import { type GateFlags, printGateResult } from '../findings.ts'

export default async function (flags: GateFlags & HostFlags & { plugin?: string[] }): Promise<void> {
  printGateResult(flags, await runGate(compatGate(flags), subjectsOf(flags.plugin, 'none'), flags))
}
