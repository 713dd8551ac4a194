import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { prepareCompose } from '../../stack/compose.ts'
import { variablesOf } from '../../stack/model-choice.ts'
import { modelService } from '../../stack/stack.ts'
import { locate } from '../../project/locate.ts'
import { resolveProject } from '../../project/project.ts'
import { Exit, unlessBroken } from '../../util/errors.ts'
import { untilInterrupted } from '../../util/interrupt.ts'
import { isInside, packagePath } from '../../util/paths.ts'
import { type StackFlags, withStack } from './with-stack.ts'

export default function (args: string[], flags: StackFlags): Promise<void> {
  // This throws outside a plugin, so that `down` cannot delete the example's data by default.
  if (args.includes('down') && !isInside(packagePath(), process.cwd())) locate(flags.plugin, 'none')
  return withStack(flags, async (stack) => {
    const model = await modelService(stack.engine)
    // The user must be able to enter a container even while the plugin is broken.
    const project = unlessBroken(() => resolveProject(flags, 'example'))
    using compose = await prepareCompose(stack, project, model ? variablesOf(model) : {})
    const [program = '', ...command] = compose.command()
    const child = spawn(program, [...command, ...args], { env: compose.env, stdio: 'inherit' })
    // A terminal sends Ctrl-C to Compose itself, and a second signal would make it give up.
    if (!process.stdin.isTTY) void untilInterrupted().then(() => child.kill())
    const [status] = await once(child, 'exit')
    process.exitCode = status ?? Exit.interrupted
  })
}
