import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'
import type { RegistrationKind } from '../../protocol/audit.ts'
import { configOf, rootOf } from '../internals/fibers.ts'
import { onRegistration } from '../internals/registrations.ts'

/** Who registered each tool, prompt section and skill: the host does not keep that. */
export interface Sources {
  tools: Map<string, string>
  sections: Map<string, string>
  skills: Map<string, string>
  /** Of skills. */
  providers: Map<string, string>
  /** The MCP servers whose last connection failed. DSH's client says that only in the log. */
  failedServers: Set<string>
}

/** Global, because the probe and the watcher each bring a copy of this file. */
const KEY = Symbol.for('dsh-dev.sources')

export const FIRST_PARTY = 'first-party'
/** The source of the skills in a home or a workspace. */
export const SKILL_FILES = "the user's skills"

export function knownSources(): Sources | undefined {
  return Reflect.get(globalThis, KEY)
}

/** Call before any row has started: from a row's `disabled` expression, which is evaluated that early. */
export function trackSources(ctx: Context): void {
  if (knownSources()) return
  const sources: Sources = {
    tools: new Map(),
    sections: new Map(),
    skills: new Map(),
    providers: new Map(),
    failedServers: new Set(),
  }
  Reflect.set(globalThis, KEY, sources)
  const tables: Partial<Record<RegistrationKind, Map<string, string>>> = {
    tool: sources.tools,
    section: sources.sections,
    skill: sources.skills,
    'skill provider': sources.providers,
  }
  onRegistration(ctx, ({ kind, name, caller }) => tables[kind]?.set(name, sourceOf(caller)))
  rootOf(ctx).logger.exporter({
    levels: { default: 2 },
    export({ type, args }) {
      const server = /^mcp-client\((.+?)\)/.exec(String(args[0]))?.[1]
      if (server) sources.failedServers[type === 'info' ? 'delete' : 'add'](server)
    },
  })
}

function sourceOf({ fiber }: Context): string {
  if (fiber.runtime?.name === 'mcp-client') return `MCP server ${configOf(fiber).serverName}`
  const row = fiber.entry?.options
  if (!row || /^(@deepseek-ai\/|cordis:)/.test(row.name)) return FIRST_PARTY
  // A row that names a file goes by its id: the path would differ between machines.
  return `plugin ${/^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(row.name)?.[0] ?? row.id}`
}
