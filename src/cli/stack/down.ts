import { connectDocker } from '../../stack/docker.ts'
import { type DownOptions, down } from '../../stack/down.ts'
import { type Stack, allStacks } from '../../stack/stack.ts'
import { locate } from '../../project/locate.ts'
import { badInput } from '../../util/errors.ts'
import { isInside, packagePath } from '../../util/paths.ts'
import { printResult } from '../output.ts'
import { type StackFlags, withStack } from './with-stack.ts'

export default async function (name: string | undefined, flags: StackFlags & DownOptions): Promise<void> {
  const takeDown = async (stack: Stack): Promise<void> => {
    const result = await down(stack, flags)
    printResult(flags, { ok: true, ...result }, [
      result.stopped.length > 0 ? `Stopped ${result.stopped.join(', ')}.` : 'Nothing was running for this plugin.',
      result.modelUsedBy.length > 0 && `The model server stays up for ${result.modelUsedBy.join(', ')}.`,
      !flags.volumes && 'Its sessions, settings and workspace are kept.',
      flags.volumes &&
        (result.removedVolumes.length > 0
          ? 'Deleted its sessions, settings and workspace.'
          : 'It has no volumes. "dsh-dev status --all" lists every stack.'),
      flags.weights &&
        (result.removedWeights.length > 0
          ? `Deleted the weights in ${result.removedWeights.join(' and ')}.`
          : 'There were no weights.'),
    ])
  }
  if (name === undefined) {
    // This throws outside a plugin, so that --volumes cannot delete the example's data by default.
    if (flags.volumes && !isInside(packagePath(), process.cwd())) locate(flags.plugin, 'none')
    return withStack(flags, takeDown)
  }
  using engine = await connectDocker()
  const stack = (await allStacks(engine)).find(({ project }) => project === name)
  if (!stack) throw badInput('NO_STACK', `There is no stack "${name}".`, '"dsh-dev status --all" lists them.')
  await takeDown(stack)
}
