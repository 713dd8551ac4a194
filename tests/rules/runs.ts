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
  lasting: { live: true, isMeasured: true, also: [] },
  turns: { live: true, also: [] },
  'oldest-host': { live: true, host: '0.1.0-rc.8', also: [] },
  'second-start': { live: true, also: [] },
  'lost-setting': { also: [] },
  'unknown-save': { also: [] },
  'blank-page': { also: [] },
  'unopened-slot': { also: [] },
  'hung-unload': { also: [] },
  crash: { also: [] },
  'web-only': { also: [] },
  'web-only-on-0.1.5': { host: '0.1.5-rc.1', also: [] },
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
