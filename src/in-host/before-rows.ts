import type { Context } from '@deepseek-ai/cordis'
import { noteSecrets } from './marked-secrets.ts'
import { trackSources } from './sources.ts'

/** The part of the probe that must be in place before any row starts. */
export function beforeRows(ctx: Context, secretNotes: string): void {
  trackSources(ctx)
  noteSecrets(ctx, secretNotes)
}
