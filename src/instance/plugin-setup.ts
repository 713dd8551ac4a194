import { provenHost } from '../contract/proof.ts'
import type { Host } from '../dsh/host.ts'
import { preparePlugin } from '../plugin/build.ts'
import { type Plugin, readPlugin } from '../plugin/plugin.ts'
import { type Flags, type Settings, resolveSettings } from '../support/settings.ts'
import { chooseHost } from './host-choice.ts'

/** A plugin that is built, with its settings and the host to run it on. */
export interface PluginSetup {
  plugin: Plugin
  bundles: Plugin[]
  settings: Settings
  host: Host
}

export async function setUpPlugin(dir: string, flags: Flags = {}): Promise<PluginSetup> {
  const plugin = readPlugin(dir)
  const settings = resolveSettings(dir, flags)
  const host = await provenHost(chooseHost(dir, settings))
  await preparePlugin(plugin)
  return { plugin, bundles: [plugin], settings, host }
}
