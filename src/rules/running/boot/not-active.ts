import type { Inactive } from '../../../runtime/health.ts'
import type { Occasion } from '../../evidence.ts'
import { type Problem, type Rule, defineRule } from '../../rule.ts'
import { WITHOUT_WEB_SERVER, titleOf } from './occasions.ts'

export const notActive: Rule = defineRule({
  code: 'NOT_ACTIVE',
  severity: 'error',
  waivable: false,
  subject: 'running',
  stages: ['host'],
  title: 'Start',
  means:
    'A row or a nested `inject` waits for ever. It is a warning if only the headless or SDK profile starts without a row.',
  help: 'Provide that service, or list it under `optionalServices`.',
  needs: ['boots'],
  judge: ({ boots }) => boots.flatMap(({ occasion, inactive }) => inactive.map((one) => problemOf(one, occasion))),
  passes: () => [{ message: 'every row is active' }],
})

function problemOf({ description, kind, isLoading, place }: Inactive, occasion: Occasion): Problem {
  const problem = { title: titleOf(occasion, 'Start'), message: `${description}.`, place }
  // A plugin may be meant for the Web UI alone.
  if (occasion === 'headless' || occasion === 'sdk') return { ...problem, severity: 'warning', fix: WITHOUT_WEB_SERVER }
  if (kind === 'row') return { ...problem, fix: 'Correct that row, or the service that it waits for.' }
  if (isLoading) return { ...problem, fix: 'Make it return.' }
  return { ...problem, fix: "Correct the service's name, or list it under optionalServices in dsh-dev.yml." }
}
