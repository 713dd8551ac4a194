import { runGate } from '../../gates/runner.ts'
import { type SurfaceFlags, homeSurfaceGate, surfaceGate } from '../../gates/surface/gate.ts'
import { hostOfHome } from '../../install/home-host.ts'
import { subjectsOf } from '../../project/project.ts'
import { badInput } from '../../util/errors.ts'
import { userPath } from '../../util/paths.ts'
import { type GateFlags, printGateResult } from '../findings.ts'

export default async function (flags: GateFlags & SurfaceFlags & { plugin?: string[] }): Promise<void> {
  if (flags.dshHome !== undefined) {
    if (flags.allHosts)
      throw badInput(
        'TWO_CHOICES',
        'A home has one host, so --all-hosts does not go with --dsh-home.',
        'Drop one of them.',
      )
    const dir = userPath(flags.plugin?.[0] ?? '.')
    return printGateResult(flags, await runGate(homeSurfaceGate(flags, hostOfHome), [[dir]], flags))
  }
  const subjects = subjectsOf(flags.plugin, 'none')
  if (subjects.length > 1 && (flags.baseline ?? flags.html))
    throw badInput(
      'TWO_CHOICES',
      '--baseline and --html name one file, and there are several plugins.',
      'Name one plugin.',
    )
  printGateResult(flags, await runGate(surfaceGate(flags), subjects, flags))
}
