import { basename } from 'node:path'
import { BaseSequencer } from 'vitest/node'

const SLOWEST = [
  'templates',
  'contract',
  'unlocked-hosts',
  'replay',
  'plugins',
  'shared-host',
  'check-cases',
  'check',
  'private-hooks',
  'check-broken',
  'adopt',
  'warm',
  'side-effects',
  'devtools',
  'fixtures',
  'workspace',
  'live-profile',
  'package-managers',
  'freshness',
  'released',
  'matrix',
  'acquire',
  'surface',
  'dev-recovery',
  'secrets',
  'dev',
  'scripted-turn',
]

/** By its own rule, the largest file first, vitest would end on a slow one with the other worker idle. */
export class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => SLOWEST.toReversed().indexOf(basename(moduleId, '.test.ts'))
    const isUnit = ({ moduleId }) => Number(moduleId.includes('/tests/unit/'))
    return files.toSorted((a, b) => rank(b) - rank(a) || isUnit(a) - isUnit(b))
  }
}
