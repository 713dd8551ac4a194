import type { Named, Resumed } from '../../../rules/evidence.ts'
import { codeOf, messageOf } from '../../../util/errors.ts'
import { type CheckedHost, isEnding } from '../checked-host.ts'
import { listenersIn } from '../observed.ts'
import { type Session, gotReply, takeTurn } from './turns.ts'

/** Opens each stored session on a host that has been restarted, and goes on with it, up to the first that does not. */
export async function resumeSessions(host: CheckedHost, sessions: Session[], appended: Named[]): Promise<Resumed[]> {
  const { runtime, observations } = host
  const records: Resumed[] = []
  for (const session of sessions) {
    const { id, preset, first } = session
    const firstObservation = observations.length
    try {
      await runtime.probe.openSession({ cwd: runtime.workspace, preset, resume: id })
      const turn = await takeTurn(host, session)
      records.push({ first, turn, appended, listeners: turn.listeners })
      if (!gotReply(turn)) break
    } catch (error) {
      if (codeOf(error) === 'INTERRUPTED' || isEnding(host)) throw error
      const openError = messageOf(error)
        .replaceAll(id, '…')
        .replace(/ \(raw log: .*?\)/, '')
      await runtime.readObservations()
      records.push({ first, openError, appended, listeners: listenersIn(observations, firstObservation) })
      break
    }
  }
  return records
}
