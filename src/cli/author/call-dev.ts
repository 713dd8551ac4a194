import { progress } from '../../report/terminal.ts'
import { reachDev } from '../../dev/server/control.ts'
import { badInput } from '../../util/errors.ts'
import { interruptible } from '../../util/interrupt.ts'
import { type CallFlags, approverOf, parseArguments, printCallResult } from './call-result.ts'

/** `call --dev`. */
export default async function (tool: string, json: string | undefined, flags: CallFlags): Promise<void> {
  const args = parseArguments(tool, json)
  using dev = await reachDev(flags.plugin, { approve: approverOf(flags) })
  if (!dev) throw badInput('NO_DEV', 'No "dsh-dev dev" is running for this plugin.', 'Start it, or leave --dev out.')
  const { result, lines } = await interruptible(dev.ask('call', tool, args, { cwd: process.cwd(), approve: 'ask' }))
  lines.forEach(progress)
  printCallResult(flags, result)
}
