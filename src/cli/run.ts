import { inspect } from 'node:util'
import { CommanderError } from 'commander'
import { replacedHost } from '../host/replacement.ts'
import { redactor } from '../report/redactor.ts'
import { paint, printable } from '../report/terminal.ts'
import { DevError, Exit, codeOf, messageOf } from '../util/errors.ts'
import { program } from './program.ts'

/** Runs one command line, and says what went wrong. Returns the exit status. */
export async function runCommand(argv: string[]): Promise<number> {
  try {
    await program.parseAsync(argv, { from: 'user' })
    return Number(process.exitCode ?? Exit.ok)
  } catch (error) {
    return error instanceof CommanderError
      ? error.exitCode && Exit.badInput
      : report(forUser(error), argv.includes('--json'))
  }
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

function report({ code, message, nextStep, exitCode }: DevError, isJson: boolean): number {
  if (isJson)
    process.stdout.write(
      `${JSON.stringify(redactor.redactDeep({ ok: false, error: { code, message, nextStep }, replacedHost: replacedHost() }))}\n`,
    )
  process.stderr.write(`${paint('red', 'error', process.stderr)} ${printable(`${message}\n${nextStep}`.trimEnd())}\n`)
  return exitCode
}
