import type { Context } from '@deepseek-ai/cordis'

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

export function apply(ctx: Context): void {
  const server = ctx.get('webServer') as { tapIndex(change: (html: string) => string): () => void }
  const script = `<script>${RELOAD_ON_REDECLARATION};${CONNECT_WHEN_OFFLINE}</script>`
  ctx.effect(() => server.tapIndex((html) => html.replace('</head>', `${script}</head>`)))
}
