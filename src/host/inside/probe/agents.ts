import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent, AgentHandle } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-agent-default-model'
import type {} from '@deepseek-ai/dsh-agent-presets'
import type * as Scopes from '@deepseek-ai/dsh-scope'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-workspace'
import type { SessionRequest } from '../../protocol/probe.ts'

/** A service that the host must have. The probe injects none, so that it loads whatever else does not. */
export function need<Name extends keyof Context & string>(ctx: Context, name: Name): Context[Name] {
  const service = ctx.get(name)
  if (!service) throw new Error(`This host has no ${name} service.`)
  return service as Context[Name]
}

/** The default preset first. */
export async function presetIds(ctx: Context): Promise<string[]> {
  const presets = ctx.get('agentPresets')
  // The headless and SDK profiles have one set of tools, and so no default.
  if (!presets?.defaultId) return ['default']
  const usable = (await presets.list()).filter((preset) => !preset.broken)
  return [...new Set([presets.defaultId, ...usable.map((preset) => preset.id)])]
}

/** A scope in which a preset is mounted. */
export interface PresetScope {
  ctx: Context
  scope: Scopes.ScopeKey
  agent?: Agent
  dispose(): Promise<void>
}

/** A preset with no session, so that nothing is stored. */
export async function presetScope(ctx: Context, preset: string): Promise<PresetScope> {
  const key = {}
  const scope = (await importFromHost<typeof Scopes>(ctx, '@deepseek-ai/dsh-scope')).createScope(ctx, key)
  await mountPreset(ctx, scope.ctx, preset)
  return { ctx: scope.ctx, scope: key, dispose: () => scope.dispose() }
}

async function mountPreset(ctx: Context, scoped: Context, preset: string): Promise<void> {
  const presets = ctx.get('agentPresets')
  if (presets?.defaultId) await presets.mount(scoped, preset)
}

/** By the loader, which resolves from the profile: this file is not inside the host. */
export function importFromHost<Module>(ctx: Context, name: string): Promise<Module> {
  return (ctx.fiber.entry?.parent.tree ?? need(ctx, 'loader')).import(name)
}

/** An agent as the Web UI makes one, for a new session or a stored one. */
export function createAgent(ctx: Context, preset: string, cwd: string, resume?: string): Promise<AgentHandle> {
  const { provider, model } = need(ctx, 'agentDefaultModel').currentSelection()
  const common = { agentOptions: { provider, model }, setup: (agentCtx: Context) => mountPreset(ctx, agentCtx, preset) }
  if (resume) return need(ctx, 'agents').resume({ resumeSessionId: resume as SessionId, ...common })
  return need(ctx, 'agents').create({
    sessionId: `session-${randomUUID()}` as SessionId,
    meta: { cwd, agentPreset: preset },
    ...common,
  })
}

const agents = new Map<string, Promise<Agent>>()

/** One agent for all calls in a workspace: DSH lets a session edit only the files that it has read. */
export function sharedAgent(ctx: Context, preset: string, cwd: string): Promise<Agent> {
  const key = JSON.stringify([preset, cwd])
  const agent = agents.get(key) ?? createAgent(ctx, preset, cwd).then((handle) => handle.agent)
  agents.set(key, agent)
  return agent
}

export async function openSession(
  ctx: Context,
  { cwd, preset = need(ctx, 'agentPresets').defaultId, resume, isForPage, isShared }: SessionRequest,
): Promise<string> {
  const agent = await (resume
    ? resumed(ctx, preset, cwd, resume)
    : isShared
      ? sharedAgent(ctx, preset, cwd)
      : createAgent(ctx, preset, cwd).then((handle) => handle.agent))
  agents.set(JSON.stringify([preset, cwd]), Promise.resolve(agent))
  if (isForPage) await (await need(ctx, 'workspaceRegistry').resolveByPath(cwd))?.attachSession(agent.id)
  return agent.id
}

export function presetsInUse(ctx: Context): string[] {
  const composed = need(ctx, 'agents')
    .list()
    .map((agent) => ctx.get('agentPresets')?.composedPreset(agent.ctx))
  const created = need(ctx, 'sessions')
    .list()
    .map(({ header }) => header.agentPreset)
  return [...new Set([...composed, ...created].filter((id) => id !== undefined))].toSorted()
}

const OPENING_MS = 10_000

async function resumed(ctx: Context, preset: string, cwd: string, sessionId: string): Promise<Agent> {
  for (const since = Date.now(); ; await sleep(25)) {
    try {
      return need(ctx, 'agents').get(sessionId as SessionId) ?? (await createAgent(ctx, preset, cwd, sessionId)).agent
    } catch (error) {
      // A page that shows it may be opening it at this moment.
      if (!/already/.test(String(error)) || Date.now() - since > OPENING_MS) throw error
    }
  }
}
