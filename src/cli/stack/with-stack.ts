import { connectDocker } from '../../stack/docker.ts'
import { type Stack, findStack } from '../../stack/stack.ts'
import { locate } from '../../project/locate.ts'
import type { OutputFlags } from '../output.ts'

export interface StackFlags extends OutputFlags {
  plugin?: string[]
}

export async function withStack(
  flags: StackFlags,
  use: (stack: Stack & { pluginDir: string }) => Promise<void>,
): Promise<void> {
  const [pluginDir] = locate(flags.plugin, 'example')
  using engine = await connectDocker()
  await use(await findStack(engine, pluginDir))
}
