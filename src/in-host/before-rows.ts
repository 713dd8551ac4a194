import type { Context } from '@deepseek-ai/cordis'
import type { Inspect } from '../protocol/probe.ts'
import { openDebugger } from './debugger.ts'
import { writeErrorsAtOnce } from './flush-output.ts'
import { noteSecrets } from './marked-secrets.ts'
import { bundlePageOnce } from './page-bundle.ts'
import { trackSources } from './sources.ts'
import { reportThrows } from './throws.ts'
import { traceReads } from './trace/reads.ts'
import { trackHoldings } from './trace/rows.ts'
import { traceSteps } from './trace/steps.ts'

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
