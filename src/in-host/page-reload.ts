import type { Context } from '@deepseek-ai/cordis'

export const name = 'dsh-dev-page-reload'
export const inject = ['webServer']

/** The error is in Chromium's, Firefox's and Safari's words. Once for each script, or two that clash would never stop. */
const SCRIPT = `addEventListener('error', ({ message, filename }) => {
  if (!/already been declared|redeclaration of|duplicate variable/.test(message) || sessionStorage.dshDevReloadedFor === filename) return
  sessionStorage.dshDevReloadedFor = filename
  location.reload()
})`

/** Browser code is swapped by running its script again, which a top-level `const` or `class` forbids. Such a page reloads. */
export function apply(ctx: Context): void {
  const server = ctx.get('webServer') as { tapIndex(change: (html: string) => string): () => void }
  ctx.effect(() => server.tapIndex((html) => html.replace('</head>', `<script>${SCRIPT}</script></head>`)))
}
