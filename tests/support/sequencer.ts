import { basename } from 'node:path'
import { BaseSequencer } from 'vitest/node'

const SLOWEST = [
  'templates',
  'plugins',
  'contract',
  'replay',
  'check-cases',
  'shared-host',
  'matrix',
  'adopt',
  'warm',
  'workspace',
  'unlocked-hosts',
  'released',
  'dev',
  'surface',
  'live-profile',
  'secrets',
  'devtools',
  'eval',
  'freshness',
  'dev-recovery',
  'side-effects',
  'uninstall',
  'call',
  'sealed',
  'scripted-turn',
  'gateway',
  'check',
  'fixtures',
  'check-broken',
  'doctor',
  'companions',
  'acquire',
  'private-hooks',
  'model-routes',
  'modes',
  'package-managers',
  'killed',
  'crash',
  'container-roles',
]

/** By its own rule, the largest file first, vitest would end on a slow one with the other worker idle. */
export class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => SLOWEST.toReversed().indexOf(basename(moduleId, '.test.ts'))
    const isUnit = ({ moduleId }) => Number(moduleId.includes('/tests/unit/'))
    return files.toSorted((a, b) => rank(b) - rank(a) || isUnit(a) - isUnit(b))
  }
}
