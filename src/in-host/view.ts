import { basename } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-commands'
import type {} from '@deepseek-ai/dsh-system-prompt'
import { createAgent, need, presetIds } from './agents.ts'
import { missingServices, stateOf } from './fibers.ts'
import type { PresetView, RawView, Tool } from './protocol.ts'
import { FIRST_PARTY, knownSources } from './sources.ts'

/** All that a model could read on this host, for each preset, taken from agents made as the Web UI makes them. */
export async function readView(ctx: Context, cwd: string): Promise<RawView> {
  const presets = await Promise.all((await presetIds(ctx)).map((id) => readPreset(ctx, id, cwd)))
  return { presets, compaction: compactionSettings(ctx), mcpServersDown: mcpServersDown(ctx) }
}

async function readPreset(ctx: Context, id: string, cwd: string): Promise<PresetView> {
  const handle = await createAgent(ctx, id, cwd)
  const { agent } = handle
  try {
    const assembly = await need(ctx, 'systemPrompt').assemble({ agent, scope: agent })
    const sources = knownSources()
    const withSource = (tools: unknown[]): PresetView['shown'] => {
      return (tools as Tool[]).map((tool) => ({ ...tool, source: sources?.tools.get(tool.name) ?? FIRST_PARTY }))
    }
    return {
      id,
      registered: withSource(need(ctx, 'tools').schemas(agent)),
      shown: withSource(assembly.tools),
      sections: assembly.sections
        .filter(({ text }) => text)
        .map(({ name, text }) => ({ name, text, source: sources?.sections.get(name) ?? FIRST_PARTY })),
      commands: (ctx.get('commands')?.list(agent) ?? []).map(({ name, description }) => ({ name, description })),
    }
  } finally {
    await handle.dispose()
  }
}

function allFibers(ctx: Context): Context['fiber'][] {
  return [...ctx.registry.values()].flatMap((runtime) => [...runtime.fibers])
}

/** Each preset has compaction rows of its own. */
function compactionSettings(ctx: Context): Record<string, unknown> {
  const settings = allFibers(ctx).flatMap(({ entry, uid, config }) => {
    if (entry?.fiber?.uid !== uid || !entry?.options.name.includes('/dsh-compaction')) return []
    return [[`${basename(entry.parent.tree.ctx.baseUrl ?? '')}/${entry.options.id}`, config ?? {}]]
  })
  return Object.fromEntries(settings)
}

function mcpServersDown(ctx: Context): string[] {
  const clients = allFibers(ctx).filter(
    (fiber) => fiber.runtime?.name === 'mcp-client' && missingServices(fiber).length === 0,
  )
  return clients.flatMap((fiber) => {
    const server: string = (fiber.config ?? fiber._config)?.serverName
    return stateOf(fiber) !== 'active' || knownSources()?.failedServers.has(server) ? [server] : []
  })
}
