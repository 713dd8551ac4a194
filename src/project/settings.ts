import type { HostChoice } from '../host/host.ts'
import { type ModelSettings, modelSettings } from '../model/settings.ts'
import type { Inspect } from '../host/protocol/probe.ts'
import { portNumber, variable } from '../util/variables.ts'
import { type DeclaredCall, readConfigFile } from './config-file.ts'

/** The companion that comes with dsh-dev. No registry's name can look like this. */
export const CODEGRAPH = 'builtin:codegraph'

const DEFAULT_COMPANIONS = [CODEGRAPH, '@fractalsynapse/dsh-chapters']

export interface Flags {
  hostVersion?: string | undefined
  port?: string | number | undefined
  /** `true`, or a port. */
  inspect?: boolean | string | number | undefined
  inspectBrk?: boolean | string | number | undefined
}

export interface Settings {
  host: HostChoice
  /** The versions that the plugin is tested on, if it lists them. */
  hosts: string[] | undefined
  /** Absent unless the user chose one: the commands then look for a free one, from 3080. */
  port: number | undefined
  /** How long a plugin may take to start before it counts as hung. */
  startTimeoutMs: number
  /** For the host that an author works with: `dev`'s, `call`'s or a test's. */
  inspect: Inspect | undefined
  model: ModelSettings
  companions: string[]
  /** Config values for the plugin, by row id. */
  config: Record<string, Record<string, unknown>>
  /** The variables that are passed to a throwaway host, which otherwise gets none of the user's. */
  env: string[]
  calls: DeclaredCall[]
  ignoreTools: string[]
  /** Patterns for values that tapes must not compare, by name. */
  masks: Record<string, string>
  /** Services that a nested `inject` may wait for in vain. */
  optionalServices: string[]
  /** The reason for each finding that is meant, by its code. */
  waive: Record<string, string>
}

/** A flag beats a variable, which beats the plugin's dsh-dev.yml, which beats the default. */
export function resolveSettings(pluginDir: string, flags: Flags = {}): Settings {
  const file = readConfigFile(pluginDir)
  return {
    host: hostChoice(flags.hostVersion, file.hostVersion),
    hosts: file.hosts && [...new Set(file.hosts)],
    port:
      portNumber('--port', flags.port) ?? portNumber('DSH_PORT', variable('DSH_PORT')) ?? portNumber('port', file.port),
    startTimeoutMs: (file.startTimeout ?? 20) * 1000,
    inspect: inspectChoice(flags),
    model: modelSettings(file.model),
    companions: file.companions ?? DEFAULT_COMPANIONS,
    config: file.config ?? {},
    env: file.env ?? [],
    calls: file.calls ?? [],
    masks: file.masks ?? {},
    ignoreTools: file.ignoreTools ?? [],
    optionalServices: file.optionalServices ?? [],
    waive: file.waive ?? {},
  }
}

function hostChoice(flag: string | undefined, file: string | undefined): HostChoice {
  if (flag) return { version: flag }
  const bin = variable('DSH_BIN')
  return bin ? { bin } : { version: variable('DSH_HOST_VERSION') ?? file }
}

export function inspectChoice({ inspect, inspectBrk }: Flags): Inspect | undefined {
  const flag = inspectBrk ?? inspect
  let name = 'DSH_DEV_INSPECT'
  let given = variable(name) ?? '0'
  if (flag) {
    // The flags are put in the form that the variable has.
    name = '--inspect'
    given = inspectBrk ? `brk:${flag}` : String(flag)
  }
  if (given === '0') return undefined
  const port = given.replace(/^brk:?/, '').replace(/^(1|true)$/, '')
  return { port: portNumber(name, port || undefined) || 9229, waits: given.startsWith('brk') }
}
