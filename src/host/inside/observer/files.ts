import type { Testimony } from '../../protocol/witness.ts'
import { onFileAccess } from './file-access.ts'
import { pluginsCall } from './callers.ts'

/** Notes where the plugin writes, and what it looks for in the current folder while `isInSession`. */
export function watchFiles({ written, read }: Testimony, isInSession: () => boolean): void {
  const here = `${process.cwd()}/`
  onFileAccess((what, access) => {
    const acts = access === 'write' ? written : isInSession() && `${what}/`.startsWith(here) ? read : undefined
    const caller = acts && !acts.some((act) => act.what === what) ? pluginsCall() : undefined
    if (caller && (acts === written || !caller.isLibrary)) acts?.push({ what, stack: caller.stack })
  })
}
