import { createHash } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { RegistrationKind } from '../../protocol/audit.ts'
import { isActive, isBuiltIn } from './fibers.ts'
import { attachToService, intercept, tryIntercept } from './hooks.ts'

/** Something that a row has given to one of the host's services. */
export interface Registration {
  kind: RegistrationKind
  /** A route's is its path. Other things that the web server is given have none. */
  name: string
  /** The service's method that took it. */
  method: string
  caller: Context
  isLive(): boolean
}

/** Runs a method of a tool. */
export type ToolWrapper = (run: () => unknown, toolName: string, caller: Context) => unknown

const listeners: ((registration: Registration) => void)[] = []
let toolWrapper: ToolWrapper | undefined
let isPatched = false

/** Calls `listener` for each registration, while the caller is on the stack. Call before any row has started. */
export function onRegistration(ctx: Context, listener: (registration: Registration) => void): void {
  listeners.push(listener)
  patchServices(ctx)
}

/** Has `wrapper` run the `execute` and `render` of each tool that a plugin registers from now on. */
export function wrapTools(ctx: Context, wrapper: ToolWrapper): void {
  toolWrapper = wrapper
  patchServices(ctx)
}

function patchServices(ctx: Context): void {
  if (isPatched) return
  isPatched = true
  attachToService(ctx, 'tools.register', 'tools', patchTools)
  attachToService(ctx, 'systemPrompt.section', 'systemPrompt', patchPrompt)
  attachToService(ctx, 'skills.register', 'skills', patchSkills)
  attachToService(ctx, 'webServer.register', 'webServer', patchWebServer)
}

/** Cordis gives a service's methods the caller's context as `this.ctx`, and ends what they register with it. */
function announce(
  kind: RegistrationKind,
  name: unknown,
  method: string,
  caller: Context,
  isLive?: () => boolean,
): void {
  const registration = { kind, name: String(name), method, caller, isLive: isLive ?? (() => isActive(caller.fiber)) }
  for (const listener of listeners) listener(registration)
}

function patchTools(prototype: object): void {
  intercept(prototype, 'register', (run, args, { ctx }) => {
    const [tool] = args
    const wrapper = toolWrapper
    if (wrapper && tool && !isBuiltIn(ctx.fiber.entry?.options)) {
      const around = (method: (...args: unknown[]) => unknown, given: unknown[]): unknown =>
        wrapper(() => method(...given), tool.name, ctx)
      tryIntercept(tool, 'execute', around)
      if (tool.output) tryIntercept(tool.output, 'render', around)
    }
    const dispose = run(...args)
    announce('tool', tool.name, 'register', ctx)
    return dispose
  })
  // Only newer hosts have it. It adds a registry of tools, which may offer each to some agents only.
  tryIntercept(prototype, 'include', (run, args, { ctx }) => {
    const dispose = run(...args)
    for (const { name } of args[0].getAll()) announce('tool', name, 'register', ctx)
    return dispose
  })
}

function patchPrompt(prototype: object): void {
  for (const kind of ['section', 'context', 'variable'] as const) {
    intercept(prototype, kind, (run, [first, ...rest], { ctx }) => {
      const dispose = run(kind === 'section' ? withStableOrder(first, ctx) : first, ...rest)
      announce(kind, first?.name ?? first, kind, ctx)
      return dispose
    })
  }
}

/**
 * Sections of equal order come as their rows happen to load, which differs from boot to boot. Adding a tiny number
 * that depends on the row's id fixes their order, and keeps the order of one row's own sections.
 */
function withStableOrder(section: { order?: number }, { fiber }: Context): object {
  if (typeof section.order !== 'number') return section
  const rowHash = createHash('sha256')
    .update(fiber.entry?.options.id ?? '')
    .digest()
  return { ...section, order: section.order + rowHash.readUInt16BE() / 2 ** 36 }
}

function patchSkills(prototype: object): void {
  intercept(prototype, 'register', (run, args, { ctx }) => {
    const dispose = run(...args)
    announce('skill', args[0].name, 'register', ctx)
    return dispose
  })
  intercept(prototype, 'registerProvider', (run, [create], { ctx }) =>
    run((control: unknown) => {
      const provider = create(control)
      announce('skill provider', provider.name, 'registerProvider', ctx)
      return provider
    }),
  )
}

/** Unlike other services, the server does not tie what it is given to the caller's life. */
function patchWebServer(prototype: object): void {
  for (const method of ['register', 'registerUpgrade', 'registerFallback', 'tapIndex']) {
    intercept(prototype, method, (run, args, { ctx }) => {
      const dispose = run(...args)
      let isLive = true
      announce('route', args[0]?.path ?? '', method, ctx, () => isLive)
      return () => {
        isLive = false
        return dispose()
      }
    })
  }
}
