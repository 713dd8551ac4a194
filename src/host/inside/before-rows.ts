import type { Context } from '@deepseek-ai/cordis'
import type { Inspect } from '../protocol/probe.ts'
import { noteSecrets } from './internals/marked-secrets.ts'
import { writeErrorsAtOnce } from './internals/node/stderr.ts'
import { bundlePageOnce } from './internals/page-bundle.ts'
import { type ObserverOptions, startObserver } from './observer/observer.ts'
import { openDebugger } from './probe/debugger.ts'

export interface EarlyOptions extends ObserverOptions {
  secretNotes: string
  rebundlesPerRow: boolean
  inspect?: Inspect | undefined
}

let hasRun = false

/** The part of the probe that must be in place before any row starts. */
export function beforeRows(ctx: Context, options: EarlyOptions): void {
  if (hasRun) return
  hasRun = true
  writeErrorsAtOnce()
  if (options.rebundlesPerRow) bundlePageOnce(ctx)
  noteSecrets(ctx, options.secretNotes)
  startObserver(ctx, options)
  if (options.inspect) openDebugger(options.inspect)
}
