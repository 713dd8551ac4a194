import { homedir } from 'node:os'
import type { KnownValues } from '../model/tape/mask.ts'
import type { Plugin } from '../project/plugin.ts'
import { HOOKS, type HookName } from '../host/protocol/hooks.ts'
import type { RawView, ViewRequest } from '../host/protocol/probe.ts'
import { failed, machineLacks } from '../util/errors.ts'
import { interruptible } from '../util/interrupt.ts'
import { type View, maskedPresets, viewOf } from '../view/view.ts'
import { logText } from './health.ts'
import type { Throwaway } from './throwaway.ts'

/** What differs between this runtime and the next, and what must never be written down. */
export function knownValues(runtime: Throwaway, plugin?: Plugin): KnownValues {
  return {
    ...runtime.secrets(),
    user: homedir(),
    cwd: runtime.workspace,
    home: runtime.home,
    tmp: runtime.tmp,
    root: runtime.root,
    ui: new URL(runtime.url).host,
    ...(plugin ? { plugin: plugin.dir } : {}),
  }
}

export interface Viewing {
  view: View
  /** The presets, the default one first, as the host gave them. */
  raw: RawView
}

/**
 * Asks a running host for all that a model could read there. On older hosts a preset stays mounted once it has been
 * used, so one that fails is looked at again in `another` host, as the first session there would see it.
 */
export async function takeView(
  runtime: Throwaway,
  plugin: Plugin | undefined,
  { inSession, ...request }: Omit<ViewRequest, 'sessionIn'> & { inSession: boolean },
  another?: () => Promise<Throwaway>,
): Promise<Viewing> {
  await requireSources(runtime)
  const read = async (from: Throwaway, more: ViewRequest = {}): Promise<RawView> => {
    const raw = await interruptible(
      from.probe.readView({ ...request, ...more, ...(inSession && { sessionIn: from.workspace }) }),
    )
    refuseDownServers(raw, from)
    return { ...raw, presets: maskedPresets(raw, knownValues(from, plugin)) }
  }
  const raw = await read(runtime)
  for (const { id, error } of raw.failures.filter(({ isListedAsBroken }) => !isListedAsBroken)) {
    await using fresh = await another?.()
    const [preset] = fresh ? (await read(fresh, { presets: [id] })).presets : []
    if (!preset)
      throw failed(
        'VIEW_FAILED',
        `The host cannot put the prompt of the preset "${id}" together: ${error}`,
        'No session could start. "dsh-dev check" names the place in the plugin.',
      )
    raw.presets.push(preset)
  }
  return { raw, view: viewOf(raw.presets) }
}

function refuseDownServers({ mcpServersDown: [down] }: RawView, { logs }: Throwaway): void {
  if (!down) return
  const why = logs.find(({ text }) => text.includes(`mcp-client(${down})`))
  throw failed(
    'MCP_DOWN',
    `The MCP server "${down}" is down, so its tools are unknown.${why ? ` ${logText(why)}` : ''}`,
    'Start it, or correct its config.',
  )
}

const SOURCE_HOOKS: HookName[] = ['tools.register', 'systemPrompt.section', 'skills.register']

/** Without these hooks, all that a plugin adds would pass for the host's own. */
async function requireSources({ probe, host }: Throwaway): Promise<void> {
  const missing = (await probe.missingHooks()).find(({ name }) => SOURCE_HOOKS.includes(name))
  if (!missing) return
  throw machineLacks(
    'FEATURE_UNSUPPORTED',
    `On DSH ${host.version}, dsh-dev cannot see ${HOOKS[missing.name]}: ${missing.reason}.`,
    'Use a locked host, which "dsh-dev hosts" lists.',
  )
}
