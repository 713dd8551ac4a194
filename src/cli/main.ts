import { inspect } from 'node:util'
import { CommanderError } from 'commander'
import { redactor } from '../report/redactor.ts'
import { paint, printable } from '../report/terminal.ts'
import { DevError, Exit, codeOf, messageOf } from '../util/errors.ts'
import { trapSignals } from '../util/interrupt.ts'
import { program } from './program.ts'

trapSignals()
// A reader that has seen enough, as `head` has, is no error.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})

try {
  await program.parseAsync()
} catch (error) {
  process.exitCode = error instanceof CommanderError ? error.exitCode && Exit.badInput : report(forUser(error))
}

function forUser(error: unknown): DevError {
  if (error instanceof DevError) return error
  if (process.env.DSH_DEV_DEBUG) console.error(redactor.redact(inspect(error)))
  if ((error as NodeJS.ErrnoException).syscall) {
    return new DevError(
      Exit.machineLacks,
      codeOf(error) ?? 'SYSTEM',
      messageOf(error),
      'Check that path or port, its permissions and the free disk space.',
    )
  }
  return new DevError(
    Exit.failed,
    'UNEXPECTED',
    messageOf(error),
    'This is a fault in dsh-dev. Set DSH_DEV_DEBUG=1 to see where.',
  )
}

function report({ code, message, nextStep, exitCode }: DevError): number {
  if (process.argv.includes('--json'))
    console.log(JSON.stringify({ ok: false, error: redactor.redactDeep({ code, message, nextStep }) }))
  console.error(`${paint('red', 'error', process.stderr)} ${printable(`${message}\n${nextStep}`.trimEnd())}`)
  return exitCode
}
