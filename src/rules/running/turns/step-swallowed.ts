import { at } from '../../../report/place.ts'
import type { TurnRecord } from '../../evidence.ts'
import { type Problem, type Rule, defineRule } from '../../rule.ts'
import { turnProblems } from './diagnosis.ts'

export const stepSwallowed: Rule = defineRule({
  code: 'STEP_SWALLOWED',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Turns',
  means: 'A listener drops a step, a prompt, a call, its result or every tool.',
  help: 'End it with `return next()`.',
  needs: ['turns'],
  judge: ({ turns }) => [
    ...turnProblems(turns, 'swallowed'),
    // In the default preset alone: a plugin's own may well be without tools.
    ...turns.filter(({ isFirst, isInDefaultPreset }) => isFirst && isInDefaultPreset).flatMap(keptFromTools),
  ],
})

function keptFromTools({ preset, turn, requests, listeners }: TurnRecord): Problem[] {
  const filter = listeners.find(({ name, hasChanged }) => name === 'system-prompt/assemble' && hasChanged)
  if (filter && requests.length > 0 && requests.every(({ tools }) => tools.length === 0)) {
    return [
      {
        message: `In ${preset}: The model is offered no tool, after the listener for ${filter.name}${at(filter.place)}.`,
        place: filter.place,
        fix: 'Correct the filter: see "dsh-dev api system-prompt/assemble".',
      },
    ]
  }
  const guard = listeners.find(({ name, lapse }) => name === 'tools/pre-execute' && lapse === 'did not call next()')
  const refused = turn?.toolCalls.find(({ isError }) => isError)
  if (!guard || !refused) return []
  return [
    {
      message: `In ${preset}: The listener for ${guard.name} refuses ${refused.name}, which changes nothing${at(guard.place)}.`,
      place: guard.place,
      severity: 'warning',
      fix: 'End it with "return next()" for every call that it does not mean to stop.',
    },
  ]
}
