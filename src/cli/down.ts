import { type DownOptions, down } from '../docker/stack/down.ts'
import { locate } from '../project/locate.ts'
import { isInside, packagePath } from '../util/paths.ts'
import { printResult } from './output.ts'
import { type StackFlags, withStack } from './with-stack.ts'

export default function (flags: StackFlags & DownOptions): Promise<void> {
  // Deleting is never for a plugin that was only guessed: from elsewhere, the example must be named.
  if (flags.volumes && !isInside(packagePath(), process.cwd())) locate(flags.plugin, 'none')
  return withStack(flags, async (stack) => {
    const result = await down(stack, flags)
    printResult(flags, { ok: true, ...result }, [
      result.stopped.length > 0 ? `Stopped ${result.stopped.join(', ')}.` : 'Nothing was running for this plugin.',
      result.modelUsedBy.length > 0 && `The model server stays up for ${result.modelUsedBy.join(', ')}.`,
      !flags.volumes && 'Its sessions, settings and workspace are kept.',
      flags.volumes &&
        (result.removedVolumes.length > 0
          ? 'Deleted its sessions, settings and workspace.'
          : 'It has no volumes. For those of a plain "docker compose up", run "docker compose down --volumes".'),
    ])
  })
}
