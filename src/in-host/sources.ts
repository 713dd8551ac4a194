import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'

/** Who registered each tool and prompt section: the host does not keep that. */
export interface Sources {
  tools: Map<string, string>
  sections: Map<string, string>
  /** The MCP servers whose last connection failed. DSH's client says that only in the log. */
  failedServers: Set<string>
}

/** Global, because the probe and the watcher each bring a copy of this file. */
const KEY = Symbol.for('dsh-dev.sources')

export const FIRST_PARTY = 'first-party'

export function knownSources(): Sources | undefined {
  return Reflect.get(globalThis, KEY)
}

/** Call before any row has started: from a row's `disabled` expression, which is evaluated that early. */
export function trackSources(ctx: Context): void {
  if (knownSources()) return
  const sources: Sources = { tools: new Map(), sections: new Map(), failedServers: new Set() }
  Reflect.set(globalThis, KEY, sources)
  const wrapped = new WeakSet<object>()
  const onService = (name: string, service: object | undefined): void => {
    if (!service || (name !== 'tools' && name !== 'systemPrompt')) return
    const prototype = service.constructor.prototype
    if (wrapped.has(prototype)) return
    wrapped.add(prototype)
    if (name === 'tools') noteCallers(prototype, 'register', sources.tools)
    else noteCallers(prototype, 'section', sources.sections)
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

function noteCallers(
  prototype: Record<string, (...args: never[]) => unknown>,
  method: string,
  notes: Map<string, string>,
): void {
  const original = prototype[method]
  if (!original) return
  // Cordis gives a service's methods the caller's context as `this.ctx`.
  prototype[method] = function (this: { ctx: Context }, ...args: never[]) {
    const result = original.apply(this, args)
    notes.set((args[0] as unknown as { name: string }).name, sourceOf(this.ctx))
    return result
  }
}

function sourceOf({ fiber }: Context): string {
  if (fiber.runtime?.name === 'mcp-client') return `MCP server ${fiber.config.serverName}`
  const row = fiber.entry?.options
  if (!row || /^(@deepseek-ai\/|cordis:)/.test(row.name)) return FIRST_PARTY
  // A row that names a file goes by its id: the path would differ between machines.
  return `plugin ${/^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(row.name)?.[0] ?? row.id}`
}
