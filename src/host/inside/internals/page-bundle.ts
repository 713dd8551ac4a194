import type { Context } from '@deepseek-ai/cordis'
import { rootOf } from './fibers.ts'
import { attachToService, intercept } from './hooks.ts'

/**
 * Some hosts join all browser code anew as each row comes or goes, and answer nothing meanwhile. When a row fails
 * they take the others back one by one, which looks like an endless loop. This has it joined once the rows are up.
 */
export function bundlePageOnce(ctx: Context): void {
  let isUp = false
  let held: (() => void) | undefined
  const release = (): void => {
    isUp = true
    if (rootOf(ctx).get('loader')) held?.()
  }
  attachToService(ctx, 'clientModules.flush', 'clientModules', (modules) =>
    intercept(modules, 'flush', (run, args) => {
      const loader = rootOf(ctx).get('loader')
      // With no loader, the host is on its way out.
      if (!loader) return
      if (isUp) return run(...args)
      if (!held) loader.await().then(release, () => {})
      held = () => run(...args)
    }),
  )
}
