// Copied into profiles: it may import only Node's own modules.
import { createRequire, registerHooks } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

let registered = false

/** Runs before any row. */
export function prepareHost(profileUrl: string, linkedDirs: string[], variables: Record<string, string>): void {
  if (registered) return
  registered = true
  for (const [name, value] of Object.entries(variables)) process.env[name] ||= value
  shareHostPackages(profileUrl, linkedDirs)
}

function attempt<Result>(resolve: () => Result): Result | undefined {
  try {
    return resolve()
  } catch {
    return undefined
  }
}

/**
 * Makes linked plugins import `@deepseek-ai/*` from the host that is running. Node resolves a linked
 * package from its real path, where it finds either no Cordis or a second one.
 */
function shareHostPackages(profileUrl: string, linkedDirs: string[]): void {
  // The companions are beside this file. A profile that is a link leads them out of the home, and away from the host.
  const roots = [...linkedDirs, join(import.meta.dirname, 'companions')].map((dir) => `${pathToFileURL(dir).href}/`)
  const anchor = new URL('package.json', profileUrl).href
  // What a linked plugin imports from outside its folder, as in a monorepo, needs the same treatment.
  const reached = new Set<string>()
  registerHooks({
    resolve(specifier, context, next) {
      const { parentURL = '' } = context
      if (!reached.has(parentURL) && !roots.some((root) => parentURL.startsWith(root))) return next(specifier, context)
      if (specifier.startsWith('@deepseek-ai/')) {
        // require() ignores a changed parentURL, and newer hosts route in memory, above this hook.
        const isRequire = [...context.conditions].includes('require')
        const imported = isRequire ? undefined : attempt(() => next(specifier, { ...context, parentURL: anchor }))
        if (imported) return imported
        const path = attempt(() => createRequire(anchor).resolve(specifier))
        if (path) return { url: pathToFileURL(path).href, shortCircuit: true }
        // Not one of the host's packages: the plugin's own copy will do.
      }
      const resolved = next(specifier, { ...context, parentURL })
      if (!resolved.url.includes('/@deepseek-ai/')) reached.add(resolved.url)
      return resolved
    },
  })
}
