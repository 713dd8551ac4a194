import type { Bundle } from '../../home/description.ts'
import type { Host } from '../../host/host.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Settings } from '../../project/settings.ts'
import type { Throwaway } from '../../runtime/throwaway.ts'

/** A plugin or a home, on one host. */
export interface SurfaceSubject {
  /** The plugin's name or the home's path. */
  name: string
  host: Host
  start(): Promise<Throwaway>
  plugin?: Plugin
  /** All that a plugin is started with, itself included. */
  bundles?: Bundle[]
  /** The bundles that are there only because it needs them. Their changes are not its drift. */
  others?: Plugin[]
  settings: Settings
  window: number
  /** The first host's baseline. Those of other hosts stand beside it. */
  baselinePath: string
}
