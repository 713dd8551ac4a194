import { createRequire } from 'node:module'
import { basename } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-commands'
import type {} from '@deepseek-ai/dsh-skill'
import type {} from '@deepseek-ai/dsh-system-prompt'
import type { PresetFailure, PresetView, RawView, Tool, ViewRequest } from '../../protocol/probe.ts'
import { Declared, secretsIn } from '../../../util/secrets.ts'
import { type PresetScope, createAgent, need, presetIds, presetScope } from './agents.ts'
import { allFibers, configOf, missingServices, parsedConfig, stateOf } from '../internals/fibers.ts'
import { markedSecrets } from '../internals/marked-secrets.ts'
import { inStep, registeredTools } from '../internals/tool-service.ts'
import { FIRST_PARTY, SKILL_FILES, knownSources } from '../observer/sources.ts'

/** All that a model could read on this host, for each preset. */
export async function readView(ctx: Context, request: ViewRequest): Promise<RawView> {
  const presets: PresetView[] = []
  const failures = await brokenPresets(ctx)
  // One at a time, as sessions come: two presets may hold the same thing while they are mounted.
  for (const id of request.presets ?? (await presetIds(ctx))) {
    await readPreset(ctx, id, request).then(
      (preset) => presets.push(preset),
      (error: Error) => failures.push({ id, error: error.message, isListedAsBroken: false }),
    )
  }
  const configs = [...need(ctx, 'loader').entries()].map(({ fiber }) => fiber && parsedConfig(fiber))
  const secrets = secretsIn(
    ...configs,
    process.env,
    ...allFibers(ctx).map((fiber) => new Declared(markedSecrets(fiber))),
  )
  const hostVersion: string = createRequire(ctx.baseUrl ?? '')('@deepseek-ai/dsh/package.json').version
  return {
    hostVersion,
    presets,
    failures,
    compaction: compactionSettings(ctx),
    mcpServersDown: mcpServersDown(ctx),
    secrets,
  }
}

export async function brokenPresets(ctx: Context): Promise<PresetFailure[]> {
  const listed = (await ctx.get('agentPresets')?.list()) ?? []
  return listed.flatMap(({ id, broken }) => (broken ? { id, error: String(broken), isListedAsBroken: true } : []))
}

async function openPreset(ctx: Context, preset: string, cwd: string | undefined): Promise<PresetScope> {
  if (cwd === undefined) return presetScope(ctx, preset)
  const handle = await createAgent(ctx, preset, cwd)
  return { ctx: handle.agent.ctx, scope: handle.agent, agent: handle.agent, dispose: () => handle.dispose() }
}

async function readPreset(
  ctx: Context,
  id: string,
  { sessionIn, ignoreTools = [], ignoreSources = [] }: ViewRequest,
): Promise<PresetView> {
  const opened = await openPreset(ctx, id, sessionIn)
  const { scope, agent } = opened
  const withSource = <T extends { name: string }>(
    items: T[],
    kind: 'tools' | 'sections',
  ): (T & { source: string })[] => {
    return items.map((item) => ({ ...item, source: knownSources()?.[kind].get(item.name) ?? FIRST_PARTY }))
  }
  // The host's own tools stay, or a baseline could not be told to be this host's.
  const isLeftOut = (source: string): boolean => source !== FIRST_PARTY && ignoreSources.includes(source)
  const isKept = ({ name, source }: { name: string; source: string }): boolean =>
    !isIgnored(name, ignoreTools) && !isLeftOut(source)
  try {
    const registered = withSource(registeredTools(ctx, scope), 'tools')
    for (const tool of registered) if (!isKept(tool)) hide(opened.ctx, tool.name)
    const assembly = await inStep(ctx, opened, (step) =>
      need(ctx, 'systemPrompt').assemble({ ...step, scope, ...(agent && { agent }) }),
    )
    return {
      id,
      registered: registered.filter(isKept),
      shown: withSource(assembly.tools as Tool[], 'tools').filter(isKept),
      sections: withSource(assembly.sections, 'sections').filter(({ text, source }) => text && !isLeftOut(source)),
      skills: (await skillsOffered(ctx, opened, sessionIn)).filter(({ source }) => !isLeftOut(source)),
      commands: agent
        ? (ctx.get('commands')?.list(agent) ?? []).map(({ name, description }) => ({ name, description }))
        : [],
    }
  } finally {
    await opened.dispose()
  }
}

/** The model is told of these in a message, and reads one through the tool `skill`. */
async function skillsOffered(
  ctx: Context,
  { scope }: PresetScope,
  cwd: string | undefined,
): Promise<PresetView['skills']> {
  const skills = registeredTools(ctx, scope).some(({ name }) => name === 'skill') ? ctx.get('skills') : undefined
  const lookup = { scope, ...(cwd && { cwd }) }
  const listed = ((await skills?.list(lookup)) ?? []).filter(({ invocation }) => invocation.modelInvocable)
  const known = knownSources()
  return Promise.all(
    listed.map(async ({ name, description, provider, source: place, resourceBase }) => {
      const isHosts = resourceBase?.kind === 'directory' && resourceBase.path.includes('/@deepseek-ai/')
      const registrar = known?.skills.get(name) ?? known?.providers.get(provider) ?? FIRST_PARTY
      const source =
        registrar === FIRST_PARTY && resourceBase && !isHosts
          ? /^(user|project)/.test(place)
            ? SKILL_FILES
            : 'skill folders'
          : registrar
      // The host's own change only with the host.
      return {
        name,
        description,
        source,
        text: source === FIRST_PARTY ? '' : ((await skills?.get(name, lookup))?.content ?? ''),
      }
    }),
  )
}

/** In a name of `patterns`, `*` stands for anything. */
export function isIgnored(name: string, patterns: string[]): boolean {
  return patterns.some((pattern) =>
    new RegExp(
      `^${pattern
        .split('*')
        .map((part) => part.replace(/\W/g, '\\$&'))
        .join('.*')}$`,
    ).test(name),
  )
}

/** The code preset describes every tool in a prompt section, so leaving one out of the lists is not enough. */
function hide(scoped: Context, name: string): void {
  try {
    need(scoped, 'tools').restrict({ deny: [name] })
  } catch {
    // It is the session's own tool, or run_code: neither can be restricted.
  }
}

/** Each preset has compaction rows of its own. */
function compactionSettings(ctx: Context): Record<string, unknown> {
  const settings = allFibers(ctx).flatMap((fiber) => {
    const { entry, uid } = fiber
    if (entry?.fiber?.uid !== uid || !entry?.options.name.includes('/dsh-compaction')) return []
    return [[`${basename(entry.parent.tree.ctx.baseUrl ?? '')}/${entry.options.id}`, parsedConfig(fiber) ?? {}]]
  })
  return Object.fromEntries(settings)
}

function mcpServersDown(ctx: Context): string[] {
  const clients = allFibers(ctx).filter(
    (fiber) => fiber.runtime?.name === 'mcp-client' && missingServices(fiber).length === 0,
  )
  return clients.flatMap((fiber) => {
    const server: string = configOf(fiber)?.serverName
    return stateOf(fiber) !== 'active' || knownSources()?.failedServers.has(server) ? [server] : []
  })
}
