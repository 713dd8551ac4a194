import type { IncomingMessage, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import type { Context } from '@deepseek-ai/cordis'
import { emit } from '../observer/stream.ts'

export const name = 'dsh-dev-page-script'
export const inject = ['webServer']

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

const REPORT_PATH = '/.dsh-dev/page-error'

/** Each report is answered at the next good save. A page that has not mended itself by then loads again. */
const REPORT_ERRORS = `{
  let last, isWaiting
  const isBroken = () => document.querySelector('[data-slot-error]') || !document.querySelector('[data-slot="root"]')
  const report = (...parts) => {
    const body = parts.map((part) => (part?.stack?.includes(part.message) ? part.stack : String(part))).join(' ').slice(0, 20000)
    if (body === last) return
    const waits = !isWaiting
    ;[last, isWaiting] = [body, true]
    const reloadIfBroken = () => { [last, isWaiting] = []; if (isBroken()) fetch(location.href).then(() => location.reload(), () => setTimeout(reloadIfBroken, 1000)) }
    fetch('${REPORT_PATH}' + (waits ? '?waits' : ''), { method: 'POST', body }).catch(() => {}).then(() => waits && setTimeout(reloadIfBroken, 700))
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

const brokenPages = new Set<ServerResponse>()

export function wakePages(): void {
  for (const response of brokenPages) response.end()
  brokenPages.clear()
}

export function apply(ctx: Context, { isTraced }: { isTraced: boolean }): void {
  const server = ctx.get('webServer') as {
    tapIndex(change: (html: string) => string): () => void
    register(route: object): () => void
  }
  const script = `<script>${[RELOAD_ON_REDECLARATION, CONNECT_WHEN_OFFLINE, ...(isTraced ? [REPORT_ERRORS, REPORT_BOOT_ERRORS] : [])].join(';')}</script>`
  ctx.effect(() => server.tapIndex((html) => html.replace('</head>', () => `${script}</head>`)))
  const handler = async (request: IncomingMessage, response: ServerResponse): Promise<unknown> => {
    // A host with no such method is behind the sign-in that dsh-dev adds.
    const refusal = (
      ctx.get('connection') as { requestRejection?(request: IncomingMessage): number | undefined } | undefined
    )?.requestRejection?.(request)
    if (refusal || !(Number(request.headers['content-length']) < 100_000))
      return response.writeHead(refusal ?? 400).end()
    const stack = await text(request)
    emit({ type: 'page-error', stack })
    return request.url?.endsWith('?waits') ? brokenPages.add(response) : response.end()
  }
  if (isTraced) ctx.effect(() => server.register({ kind: 'exact', path: REPORT_PATH, handler }))
}
