import { TAPE_FOLDER } from '../../model/tape/folder.ts'
import { type Rule, defineRule } from '../rule.ts'
import { adviceFor } from './advice.ts'

export const tapesStale: Rule = defineRule({
  code: 'TAPES_STALE',
  severity: 'error',
  waivable: false,
  subject: 'surface',
  stages: ['corpus'],
  title: 'Corpus',
  means: 'The model read something else when these tapes were recorded.',
  help: 'Record, replay and stamp.',
  needs: ['tapes'],
  judge({ tapes }) {
    if (!tapes.isStamped || tapes.stale.length === 0) return []
    const diff = [...new Set(tapes.stale.flatMap((tape) => tape.diff || []))].join('\n')
    const message = diff
      ? `What the model reads has changed. [-stamped-] {+now+}\n${diff}`
      : 'Some tapes were recorded when the model read something else.'
    return [{ message, fix: adviceFor(tapes) }]
  },
  passes: ({ tapes }) => [
    {
      message:
        tapes.count > 0
          ? 'The model reads what it read when the tapes were stamped.'
          : `No test has recorded a tape in ${TAPE_FOLDER}, so none is stale.`,
    },
  ],
})
