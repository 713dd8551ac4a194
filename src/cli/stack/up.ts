import { type UpOptions, up } from '../../stack/up.ts'
import { resolveProject } from '../../project/project.ts'
import { printResult } from '../output.ts'
import { type StackFlags, withStack } from './with-stack.ts'

export default function (flags: StackFlags & UpOptions & { port?: string }): Promise<void> {
  return withStack(flags, async (stack) => {
    const result = await up(stack, resolveProject(flags, 'example'), flags)
    printResult(flags, { ok: true, ...result }, [...result.notes, `Open ${result.url}`])
  })
}
