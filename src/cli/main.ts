import { trapSignals } from '../util/interrupt.ts'
import { runCommand } from './run.ts'

trapSignals()
// A reader that has seen enough, as `head` has, is no error.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})

process.exitCode = await runCommand(process.argv.slice(2))
