import { resolve } from 'node:path'
import { TITLE_ROW } from '../host/adapter/traits.ts'
import { resolveCompanions } from '../home/bundles/companions.ts'
import { mergeConfig } from '../project/project.ts'
import { inspectChoice } from '../project/settings.ts'
import type { Inspect } from '../host/protocol/probe.ts'
import type { Setup } from '../runtime/setup.ts'
import type { ThrowawayOptions } from '../runtime/throwaway.ts'
import { writeText } from '../util/files.ts'
import { isInside } from '../util/paths.ts'

/** How a test's host differs from the plugin's dsh-dev.yml. */
export interface HostOptions {
  /** With `false`, tests of one file that have the same options share a host. Each gets a new session and workspace. */
  isolate?: boolean
  /** Config values by row id. They are added to those of dsh-dev.yml. */
  pluginConfig?: Record<string, Record<string, unknown>>
  /** Files that the workspace starts with, by relative path. */
  files?: Record<string, string>
  /** Variables for the host, which otherwise gets almost none. */
  env?: Record<string, string>
  /** `true` for those of dsh-dev.yml, or a list. By default there are none. */
  companions?: boolean | string[]
  /** The agent preset of new sessions: `standard`, `minimal`, `cordis`, or `ptc`, which older hosts call `code`. */
  preset?: string
  /** Lets DSH ask the model for session titles. Off by default: that request races the first step. */
  titles?: boolean
  /** Values of this run, such as a test server's address, that stand on tape by name. */
  mask?: Record<string, string>
  /** Opens a debugger on the host, on port 9229, and lifts its time limits. With `brk` no plugin starts until one has attached. */
  inspect?: boolean | 'brk'
}

export async function hostOptionsFor(setup: Setup, options: HostOptions): Promise<ThrowawayOptions> {
  const { plugin, host } = setup
  const settings = { ...setup.settings, config: mergeConfig(setup.settings.config, options.pluginConfig ?? {}) }
  const specs = options.companions === true ? settings.companions : options.companions || []
  const companions = (await resolveCompanions(specs, host, plugin.dir)).bundles.filter(
    ({ name }) => !setup.bundles.some((own) => own.name === name),
  )
  const { presetsRow, presetNames } = host.traits
  const { preset, titles, env } = options
  const overlay = [
    ...(titles ? [] : [{ id: TITLE_ROW, disabled: true }]),
    ...(preset ? [{ id: presetsRow, config: { default: presetNames[preset] ?? preset } }] : []),
  ]
  return { ...setup, settings, bundles: [...companions, ...setup.bundles], overlay, env, inspect: inspectOf(options) }
}

export function inspectOf({ inspect }: HostOptions = {}): Inspect | undefined {
  if (inspect) return { port: 9229, waits: inspect === 'brk' }
  const chosen = inspectChoice({})
  if (chosen) return chosen
  // A runner that is itself being debugged has the usual port, so the host takes the next.
  const isRunnerDebugged = process.getBuiltinModule('inspector').url() !== undefined
  return isRunnerDebugged ? { port: 9230, waits: false } : undefined
}

export function seed(workspace: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    if (!isInside(workspace, resolve(workspace, name))) throw new Error(`${name} is outside the workspace.`)
    writeText(resolve(workspace, name), text)
  }
}
