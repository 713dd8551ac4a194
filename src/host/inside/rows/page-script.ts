import type { Context } from '@deepseek-ai/cordis'
import { emit } from '../observer/stream.ts'
import { serveChannel } from './channel.ts'

export const name = 'dsh-dev-page-script'
export const inject = ['webServer', 'connection']

/**
 * Browser code is swapped by running its script again, which a top-level `const` or `class` forbids. Such a page
 * reloads: once for each script, or two that clash would never stop. The words are Chromium's, Firefox's and Safari's.
 */
const RELOAD_ON_REDECLARATION = `addEventListener('error', ({ message, filename }) => {
  if (!/already been declared|redeclaration of|duplicate variable/.test(message) || sessionStorage.dshDevReloadedFor === filename) return
  sessionStorage.dshDevReloadedFor = filename
  location.reload()
})`

/** On a machine with no network, newer pages never try to reach their host, though it is on loopback. */
const CONNECT_WHEN_OFFLINE = `if (!navigator.onLine) {
  Object.defineProperty(navigator, 'onLine', { value: true, configurable: true })
  addEventListener('offline', () => delete navigator.onLine)
}`

const ERRORS_CHANNEL = '/.dsh-dev-page'

/** Each report is answered at the next good save. A page that has not mended itself by then loads again. */
const REPORT_ERRORS = `{
  let last, isWaiting
  const isBroken = () => document.querySelector('[data-slot-error], [data-factory-error]') || !document.querySelector('[data-slot="root"]')
  const report = (...parts) => {
    const body = parts.map((part) => (part?.stack?.includes(part.message) ? part.stack : String(part))).join(' ').slice(0, 20000)
    if (body === last) return
    const waits = !isWaiting
    ;[last, isWaiting] = [body, true]
    const reloadIfBroken = () => { [last, isWaiting] = []; if (isBroken()) fetch(location.href).then(() => location.reload(), () => setTimeout(reloadIfBroken, 1000)) }
    const call = JSON.stringify({ type: 'client-request', rpcId: '1', method: 'error', payload: { stack: body, waits } })
    fetch('${ERRORS_CHANNEL}/error', { method: 'POST', headers: { 'content-type': 'application/json' }, body: call }).catch(() => {}).then(() => waits && setTimeout(reloadIfBroken, 700))
  }
  const { error } = console
  console.error = (...args) => (error(...args), report(...args, ...(args.some((arg) => arg?.stack) ? [] : [new Error().stack.replace(/^Error/, '')])))
  addEventListener('error', (event) => report(event.error ?? event.message))
  addEventListener('unhandledrejection', (event) => report(event.reason))
}`

/** A page that fails to boot names the plugin, and keeps what it threw in the log of a Cordis that is about to go. */
const REPORT_BOOT_ERRORS = `{
  const loader = window.__ModuleLoader__
  const reporting = (exports) => {
    const { apply } = exports ?? {}
    const tell = (error) => { console.error(error); throw error }
    return typeof apply !== 'function' || Object.getPrototypeOf(exports) === Function.prototype ? exports : { ...exports, apply(...args) {
      try { const result = apply.apply(this, args); return result instanceof Promise ? result.catch(tell) : result } catch (error) { tell(error) }
    } }
  }
  let { load } = loader ?? {}
  const wrapping = (module) => load.call(loader, loader.mode === 'queue' || module.id.startsWith('@deepseek-ai/') ? module : { ...module, factory: (require) => reporting(module.factory(require)) })
  if (loader) Object.defineProperty(loader, 'load', { configurable: true, get: () => wrapping, set(next) { load = next } })
}`

let nextGoodSave = Promise.withResolvers<void>()

export function wakePages(): void {
  nextGoodSave.resolve()
  nextGoodSave = Promise.withResolvers()
}

async function onPageError(_endpoint: string, payload: unknown): Promise<void> {
  const { stack, waits } = payload as { stack: string; waits: boolean }
  emit({ type: 'page-error', stack: String(stack) })
  if (waits) await nextGoodSave.promise
}

export function apply(ctx: Context, { isTraced }: { isTraced: boolean }): void {
  const server = ctx.get('webServer') as { tapIndex(change: (html: string) => string): () => void }
  const script = `<script>${[RELOAD_ON_REDECLARATION, CONNECT_WHEN_OFFLINE, ...(isTraced ? [REPORT_ERRORS, REPORT_BOOT_ERRORS] : [])].join(';')}</script>`
  ctx.effect(() => server.tapIndex((html) => html.replace('</head>', () => `${script}</head>`)))
  if (isTraced) serveChannel(ctx, ERRORS_CHANNEL, onPageError)
}
