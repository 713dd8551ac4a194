import { type Problem, type Rule, defineRule } from '../../rule.ts'
import { START_OF_ANSWER } from '../turns/script.ts'
import { titleOf } from './occasions.ts'

const MOST_REPORTED = 10

export const swallowedError: Rule = defineRule({
  code: 'SWALLOWED_ERROR',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Host log',
  means: 'The host logged an error that users never see.',
  help: 'Handle that error, or log it as a warning if it is expected. Users see nothing, only a plugin that does not work.',
  needs: ['loggedErrors'],
  judge({ loggedErrors }) {
    const firstOfEach = [...Map.groupBy(loggedErrors, ({ text }) => text).values()].flatMap((same) => same.slice(0, 1))
    const problems = firstOfEach.map(({ occasion, text, place }): Problem => {
      // The value that check has typed, or the answer that it has given, may well be one that the plugin refuses.
      const mayBeOurs = occasion === 'saved settings' || text.includes(START_OF_ANSWER)
      return {
        title: titleOf(occasion, 'Host log'),
        message: `The host swallowed an error: ${text}`,
        place,
        severity: mayBeOurs ? 'warning' : 'error',
      }
    })
    // Failures first, so that the limit never leaves only warnings.
    return problems
      .toSorted((a, b) => Number(a.severity === 'warning') - Number(b.severity === 'warning'))
      .slice(0, MOST_REPORTED)
  },
  passes: () => [{ message: 'has no error' }],
})
