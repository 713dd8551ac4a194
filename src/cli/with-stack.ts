import { findPluginDir } from '../plugin/plugin.ts'
import { connectDocker } from '../stack/docker.ts'
import type { Service } from '../stack/services.ts'
import { type Stack, findStack, modelService, ownServices } from '../stack/stack.ts'
import type { OutputFlags } from './output.ts'

export interface StackFlags extends OutputFlags {
  plugin?: string
}

export async function withStack(flags: StackFlags, use: (stack: Stack) => Promise<void>): Promise<void> {
  const pluginDir = findPluginDir(flags.plugin, 'example')
  using engine = await connectDocker()
  await use(await findStack(engine, pluginDir))
}

export async function allServices(stack: Stack): Promise<Service[]> {
  const model = await modelService(stack.engine)
  return [...(await ownServices(stack)), ...(model ? [model] : [])]
}
