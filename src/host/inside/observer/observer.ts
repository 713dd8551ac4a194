import type { Context } from '@deepseek-ai/cordis'
import type { AuditOptions } from '../../protocol/audit.ts'
import { auditPlugin } from './audit.ts'
import { traceDataFiles } from './data-files.ts'
import { trackRegistrations } from './rows.ts'
import { trackSources } from './sources.ts'
import { traceSteps } from './steps.ts'
import { observeThrows } from './throws.ts'

export interface ObserverOptions {
  /** The folders of the plugins under development. With them, the host is traced for the inspector. */
  tracedDirs?: string[] | undefined
  audit?: AuditOptions | undefined
}

/** Call once, before any row has started. */
export function startObserver(ctx: Context, { tracedDirs, audit }: ObserverOptions): void {
  trackSources(ctx)
  if (audit) auditPlugin(ctx, audit)
  observeThrows(ctx)
  if (!tracedDirs) return
  trackRegistrations(ctx)
  traceSteps(ctx)
  traceDataFiles(tracedDirs)
}
