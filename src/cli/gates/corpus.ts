import { corpusGate } from '../../gates/corpus/gate.ts'
import { type HostFlags, runGate } from '../../gates/runner.ts'
import { subjectsOf } from '../../project/project.ts'
import { type GateFlags, printGateResult } from '../findings.ts'

export default async function (
  flags: GateFlags & HostFlags & { plugin?: string[] },
  command: { name(): string },
): Promise<void> {
  const gate = corpusGate(command.name() === 'stamp' ? 'stamp' : 'check', flags)
  printGateResult(flags, await runGate(gate, subjectsOf(flags.plugin, 'none'), flags))
}
