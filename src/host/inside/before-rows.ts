import type { Context } from '@deepseek-ai/cordis'
import type { Inspect } from '../protocol/probe.ts'
import { openDebugger } from './probe/debugger.ts'
import { writeErrorsAtOnce } from './probe/flush-output.ts'
import { noteSecrets } from './internals/marked-secrets.ts'
import { bundlePageOnce } from './internals/page-bundle.ts'
import { trackSources } from './observer/sources.ts'
import { reportThrows } from './observer/throws.ts'
import { traceReads } from './observer/reads.ts'
import { trackHoldings } from './observer/rows.ts'
import { traceSteps } from './observer/steps.ts'

export interface EarlyOptions {
  secretNotes: string
  rebundlesPerRow: boolean
  inspect?: Inspect | undefined
  /** The folders of the plugins under development. With them, the host is traced. */
  tracedDirs?: string[] | undefined
}

let hasRun = false

/** The part of the probe that must be in place before any row starts. */
export function beforeRows(ctx: Context, { secretNotes, rebundlesPerRow, inspect, tracedDirs }: EarlyOptions): void {
  if (hasRun) return
  hasRun = true
  writeErrorsAtOnce()
  if (rebundlesPerRow) bundlePageOnce(ctx)
  trackSources(ctx)
  noteSecrets(ctx, secretNotes)
  reportThrows(ctx)
  if (tracedDirs) {
    trackHoldings(ctx)
    traceSteps(ctx)
    traceReads(tracedDirs)
  }
  if (inspect) openDebugger(inspect)
}
