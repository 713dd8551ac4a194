import { pathToFileURL } from 'node:url'
import type { AuditOptions } from '../../../protocol/audit.ts'

export interface Caller {
  stack: string
  /** A library of the plugin's made the call, and not its own code. */
  isLibrary: boolean
}

/** The call under way, if the plugin made it. */
export type CallerOf = () => Caller | undefined

const STACK_DEPTH = 30
/** A host that is built from source has Cordis under vendor. */
const IS_PLUMBING = /[( ]node:|\/dist\/host\/inside\/|\/(@deepseek-ai|vendor)\/cordis\//

/** What the host does on a plugin's behalf is the host's to clean up, so only the nearest frame counts. */
export function callerFinder({ dir, modules, otherBundles }: AuditOptions): CallerOf {
  return () => {
    const stack = currentStack()
    const frames = stack.split('\n').filter((line) => /:\d+:\d+\)?$/.test(line) && !IS_PLUMBING.test(line))
    const [nearest = ''] = frames
    if (isBelow(nearest, dir) && !isBelow(nearest, `${dir}/node_modules`)) return { stack, isLibrary: false }
    const isAnothers = frames.some((frame) => otherBundles.some((other) => isBelow(frame, other)))
    return isBelow(nearest, modules) && !isAnothers ? { stack, isLibrary: true } : undefined
  }
}

function currentStack(): string {
  const limit = Error.stackTraceLimit
  Error.stackTraceLimit = STACK_DEPTH
  const stack = String(new Error('called').stack)
  Error.stackTraceLimit = limit
  return stack
}

function isBelow(frame: string, dir: string): boolean {
  return frame.includes(`${dir}/`) || frame.includes(`${pathToFileURL(dir).href}/`)
}
