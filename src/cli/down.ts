import { type DownOptions, down } from '../stack/down.ts'
import { printResult } from './output.ts'
import { type StackFlags, withStack } from './with-stack.ts'

export default function (flags: StackFlags & DownOptions): Promise<void> {
  return withStack(flags, async (stack) => {
    const result = await down(stack, flags)
    printResult(flags, { ok: true, ...result }, [
      result.stopped.length > 0 ? `Stopped ${result.stopped.join(', ')}.` : 'Nothing was running for this plugin.',
      result.modelUsedBy.length > 0 && `The model server stays up for ${result.modelUsedBy.join(', ')}.`,
      flags.volumes
        ? 'Deleted its sessions, settings and workspace.'
        : 'Its sessions, settings and workspace are kept.',
    ])
  })
}
