import { createHash } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'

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
  const wrapped = new WeakSet<object>()
  const onService = (name: string, service: object | undefined): void => {
    if (!service || !['tools', 'systemPrompt', 'skills'].includes(name)) return
    const prototype = service.constructor.prototype
    if (wrapped.has(prototype)) return
    wrapped.add(prototype)
    if (name === 'tools') noteCallers(prototype, 'register', sources.tools)
    else if (name === 'skills') noteSkills(prototype, sources)
    else noteCallers(prototype, 'section', sources.sections, withSettledOrder)
  }
  ctx.root.on('internal/service', onService, { global: true })
  ctx.root.logger.exporter({
    levels: { default: 2 },
    export({ type, args }) {
      const server = /^mcp-client\((.+?)\)/.exec(String(args[0]))?.[1]
      if (server) sources.failedServers[type === 'info' ? 'delete' : 'add'](server)
    },
  })
}

interface Registered {
  name: string
  order?: number
}

type Register = (this: { ctx: Context }, item: Registered) => unknown

function noteCallers(
  prototype: Record<string, Register>,
  method: string,
  notes: Map<string, string>,
  adjust: (item: Registered, caller: Context) => Registered = (item) => item,
): void {
  const original = prototype[method]
  if (!original) return
  // Cordis gives a service's methods the caller's context as `this.ctx`.
  prototype[method] = function (item) {
    const result = original.call(this, adjust(item, this.ctx))
    notes.set(item.name, sourceOf(this.ctx))
    return result
  }
}

function noteSkills(prototype: Record<string, Register>, { skills, providers }: Sources): void {
  noteCallers(prototype, 'register', skills)
  const original = prototype.registerProvider as unknown as (create: (control: unknown) => Registered) => unknown
  Reflect.set(
    prototype,
    'registerProvider',
    function (this: { ctx: Context }, create: (control: unknown) => Registered) {
      return original.call(this, (control) => {
        const provider = create(control)
        providers.set(provider.name, sourceOf(this.ctx))
        return provider
      })
    },
  )
}

/**
 * Sections of equal order come as their rows happen to load, which differs from boot to boot. A hair's
 * breadth for each row settles that, and leaves one row's own sections as it registered them.
 */
function withSettledOrder(section: Registered, { fiber }: Context): Registered {
  const hair =
    createHash('sha256')
      .update(fiber.entry?.options.id ?? '')
      .digest()
      .readUInt16BE() /
    2 ** 36
  return typeof section.order === 'number' ? { ...section, order: section.order + hair } : section
}

function sourceOf({ fiber }: Context): string {
  if (fiber.runtime?.name === 'mcp-client') return `MCP server ${fiber.config.serverName}`
  const row = fiber.entry?.options
  if (!row || /^(@deepseek-ai\/|cordis:)/.test(row.name)) return FIRST_PARTY
  // A row that names a file goes by its id: the path would differ between machines.
  return `plugin ${/^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(row.name)?.[0] ?? row.id}`
}
