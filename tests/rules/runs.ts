import { join } from 'node:path'
import { expect } from 'vitest'
import { parse } from 'yaml'
import { read } from '../support/machine.ts'
import { casesOf, placeOfFault } from './cases.ts'

/**
 * Each run of `check` that cases may name. `live` ones run in every suite, which proves that the evidence is real; the
 * others are judged from what was saved. `also` has the codes that follow from a run's faults and are no case's own.
 */
export const RUNS = {
  healthy: { live: true },
  lasting: { live: true, isMeasured: true, also: ['RELOAD_FAILED', 'RESUME_NEEDS_PLUGIN'] },
  turns: { live: true, also: ['SWALLOWED_ERROR'] },
  'oldest-host': { live: true, host: '0.1.0-rc.8' },
  'second-start': { live: true },
  'lost-setting': {},
  'unknown-save': {},
  'blank-page': {},
  'unopened-slot': {},
  'hung-unload': {},
  'long-prompt': { also: ['PROFILE_STOPPED', 'TURN_FAILED'] },
  'no-session': {},
  crash: { also: ['PROFILE_STOPPED'] },
  'web-only': {},
  'web-only-on-0.1.5': { host: '0.1.5-rc.1', also: ['PROFILE_STOPPED'] },
}

export function evidencePath(run) {
  return join(import.meta.dirname, 'evidence', `${run}.yml`)
}

export function savedEvidence(run) {
  return parse(read(evidencePath(run)), { maxAliasCount: -1 })
}

export function findingOf(one) {
  return expect.objectContaining({
    code: one.code,
    status: one.status,
    detail: expect.stringMatching(one.says),
    ...placeOfFault(one),
  })
}

/** The codes of the failures that are not those of the run's cases. */
export function otherFailures(run, findings) {
  const ofCases = run === 'healthy' ? [] : casesOf(run).map(findingOf)
  return findings
    .filter((finding) => finding.status === 'fail' && !ofCases.some((one) => one.asymmetricMatch(finding)))
    .map(({ code }) => code)
    .toSorted()
}
