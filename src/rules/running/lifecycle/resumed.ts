import { at } from '../../../report/place.ts'
import type { Resumed } from '../../evidence.ts'
import type { Problem } from '../../rule.ts'
import { diagnose } from '../turns/diagnosis.ts'

/** The first session that does not go on. `when` begins the message. */
export function resumeProblems(sessions: Resumed[], when: string): Problem[] {
  return sessions.flatMap((session) => problemsOf(session, when)).slice(0, 1)
}

function problemsOf({ first, openError, turn, appended, listeners }: Resumed, when: string): Problem[] {
  // What was wrong with the session's first turn has a finding of its own.
  const known = diagnose(first).map(({ message }) => message)
  const diagnosis = turn && diagnose(turn).find(({ message }) => !known.includes(message))
  const cause = openError ?? diagnosis?.message
  if (!cause) return []

  const event = appended.find(({ name }) => cause.includes(`"${name}"`))
  const thrower = listeners.find(({ lapse }) => lapse === 'threw')
  const onAgent = first.listeners.find(({ hasRun, name }) => hasRun && name.startsWith('agent/'))
  const place = diagnosis?.place ?? (event ?? thrower ?? appended[0] ?? onAgent)?.place
  const where = diagnosis?.place ? '' : at(place)
  const message = `${when}, a session in ${first.preset} cannot go on${where}: ${cause}`
  if (event) return [{ message, place }]
  const fix = thrower
    ? 'Correct that listener: after a restart, it meets sessions that it has kept nothing about.'
    : 'Put only what the host knows into a session: make each message with createUserMessage of @deepseek-ai/dsh-llm, with an id and a source of a known kind.'
  return [{ message, place, fix }]
}
