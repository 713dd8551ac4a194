import type { Context } from '@deepseek-ai/cordis'

// oxlint-disable-next-line typescript/no-explicit-any -- it wraps any function of Node's or the host's
type Any = any

/** Puts `around` in front of a method, and keeps all else about it. */
export function intercept(
  holder: object,
  name: string,
  around: (run: (...args: Any[]) => Any, args: Any[], self: Any) => unknown,
): void {
  const original = Reflect.get(holder, name)
  if (typeof original !== 'function') return
  const apply: ProxyHandler<() => unknown>['apply'] = (target, self, args) =>
    around((...given) => Reflect.apply(target, self, given), args, self)
  Reflect.set(holder, name, new Proxy(original, { apply }))
}

/** Calls `use` once with the prototype of the service `name`, before any row has used that. */
export function withService(ctx: Context, name: string, use: (prototype: object) => void): void {
  const seen = new WeakSet<object>()
  const offer = (service: object | undefined): void => {
    const prototype = service && Object.getPrototypeOf(Reflect.get(service, Symbol.for('cordis.original')) ?? service)
    if (!prototype || seen.has(prototype)) return
    seen.add(prototype)
    use(prototype)
  }
  offer(ctx.root.get(name))
  ctx.root.on('internal/service', (provided, service) => void (provided === name && offer(service)), { global: true })
}

/** Whether a row is one of the host's own, or one of dsh-dev's. */
export function isBuiltIn(row: { id: string; name: string } | undefined): boolean {
  return (
    !row ||
    /^(@deepseek-ai\/|cordis:)/.test(row.name) ||
    /^dsh-dev-(probe|link|models|page-script|sessions)$/.test(row.id)
  )
}
