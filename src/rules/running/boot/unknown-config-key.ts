import { nearest } from '../../../util/nearest.ts'
import { type Rule, defineRule } from '../../rule.ts'
import { titleOf } from './occasions.ts'

export const unknownConfigKey: Rule = defineRule({
  code: 'UNKNOWN_CONFIG_KEY',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Config',
  means: 'Config has a key that the schema lacks.',
  help: 'Correct the key.',
  needs: ['boots'],
  judge: ({ boots }) =>
    boots.flatMap(({ occasion, unknownKeys }) =>
      unknownKeys.map(({ rowId, key, known }) => ({
        title: titleOf(occasion, 'Config'),
        message: `invalid config: the row "${rowId}" has no key "${key}".`,
        fix: known.length > 0 ? `The nearest keys are ${nearest(key, known).join(', ')}.` : 'Remove it.',
      })),
    ),
  passes: () => [{ message: 'fits its schema' }],
})
