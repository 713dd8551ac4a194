import { connectDocker } from '../docker/stack/docker.ts'
import type { Service } from '../docker/stack/services.ts'
import { type Stack, findStack, modelService, ownServices } from '../docker/stack/stack.ts'
import { locate } from '../project/locate.ts'
import type { OutputFlags } from './output.ts'

export interface StackFlags extends OutputFlags {
  plugin?: string[]
}

export async function withStack(flags: StackFlags, use: (stack: Stack) => Promise<void>): Promise<void> {
  const [pluginDir] = locate(flags.plugin, 'example')
  using engine = await connectDocker()
  await use(await findStack(engine, pluginDir))
}

export async function allServices(stack: Stack): Promise<Service[]> {
  const model = await modelService(stack.engine)
  return [...(await ownServices(stack)), ...(model ? [model] : [])]
}
