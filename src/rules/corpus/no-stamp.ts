import { type Rule, defineRule } from '../rule.ts'
import { adviceFor } from './advice.ts'

export const noStamp: Rule = defineRule({
  code: 'NO_STAMP',
  severity: 'error',
  waivable: false,
  subject: 'surface',
  stages: ['corpus'],
  title: 'Corpus',
  means: 'The tapes have no stamp.',
  help: 'Replay, then run `dsh-dev corpus stamp`.',
  needs: ['tapes'],
  judge: ({ tapes }) =>
    tapes.count > 0 && !tapes.isStamped ? [{ message: 'The tapes have no stamp.', fix: adviceFor(tapes) }] : [],
})
