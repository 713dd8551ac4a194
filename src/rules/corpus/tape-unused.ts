import { type Rule, defineRule } from '../rule.ts'

export const tapeUnused: Rule = defineRule({
  code: 'TAPE_UNUSED',
  severity: 'warning',
  waivable: false,
  subject: 'surface',
  stages: ['corpus'],
  title: 'Unused tapes',
  means: 'A tape has no test.',
  help: 'If its test is gone, remove it with `dsh-dev corpus prune`.',
  needs: ['unusedTapes'],
  judge: ({ unusedTapes }) =>
    unusedTapes.length > 0 ? [{ message: `No test that is listed now plays ${unusedTapes.join(', ')}.` }] : [],
})
