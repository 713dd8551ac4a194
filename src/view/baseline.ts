import * as z from 'zod'
import { isIgnored } from '../in-host/view.ts'
import { jsonText, writeText } from '../support/files.ts'
import { readStored } from '../support/validate.ts'
import { type Drift, driftBetween } from './drift.ts'
import { type View, viewSchema } from './view.ts'

export const BASELINE_FILE = '.dsh-dev/surface.json'

const schema = z.strictObject({
  version: z.literal(1),
  ...viewSchema.shape,
  /**
   * What shows, or shows differently, only inside a session. The watcher opens none, since that would be
   * stored in the user's home: it passes over these, and a baseline that it wrote has no such list.
   */
  sessionOnly: z.array(z.string()).optional(),
})

export type Surface = Omit<z.infer<typeof schema>, 'version'>

export function readBaseline(path: string): Surface | undefined {
  return readStored(
    schema,
    path,
    'Restore it from version control, or write a new one with "dsh-dev surface --update".',
  )
}

export function writeBaseline(path: string, surface: Surface): void {
  writeText(path, jsonText({ version: 1, ...surface }))
}

function labelOf({ kind, name }: Drift): string {
  return `${kind} ${name}`
}

export function surfaceOf(inSessions: View, withoutSessions: View): Surface {
  return { ...inSessions, sessionOnly: [...new Set(driftBetween(withoutSessions, inSessions).map(labelOf))].toSorted() }
}

export function driftFromBaseline(baseline: Surface, now: Surface, ignoreTools: string[]): Drift[] {
  const unseen = baseline.sessionOnly && now.sessionOnly ? [] : (baseline.sessionOnly ?? now.sessionOnly ?? [])
  const isExempt = (drift: Drift): boolean =>
    unseen.includes(labelOf(drift)) || (drift.kind === 'tool' && isIgnored(drift.name, ignoreTools))
  return driftBetween(baseline, now).filter((drift) => !isExempt(drift))
}
