import { logLines } from '../../stack/services.ts'
import { allServices } from '../../stack/status.ts'
import { redactor } from '../../report/redactor.ts'
import { printable } from '../../report/terminal.ts'
import { badInput } from '../../util/errors.ts'
import { stopSignal } from '../../util/interrupt.ts'
import { wholeNumber } from '../../util/variables.ts'
import { type StackFlags, withStack } from './with-stack.ts'

export default function (
  name: string | undefined,
  flags: StackFlags & { follow?: boolean; tail: string },
): Promise<void> {
  const options = { tail: wholeNumber('--tail', flags.tail) ?? 0, follow: flags.follow ?? false, signal: stopSignal() }
  return withStack(flags, async (stack) => {
    const all = await allServices(stack)
    const services = all.filter((service) => name === undefined || service.name === name)
    if (services.length === 0) {
      const nextStep =
        all.length > 0 ? `It has ${all.map((service) => service.name).join(', ')}.` : 'Start it with "dsh-dev up".'
      throw badInput('NO_SERVICE', `This plugin's stack has no ${name ?? 'services'}.`, nextStep)
    }
    await Promise.all(
      services.map(async (service) => {
        for await (const line of await logLines(stack.engine.api, service, options)) {
          console.log(
            flags.json
              ? JSON.stringify({ service: service.name, line: redactor.redact(line) })
              : `${service.name.padEnd(8)} | ${printable(line)}`,
          )
        }
      }),
    )
  })
}
