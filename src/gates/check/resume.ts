import type { Testimony } from '../../host/protocol/witness.ts'
import { placeIn } from '../../report/location.ts'
import { codeOf, failed, messageOf } from '../../util/errors.ts'
import { placeOf } from './turn-fault.ts'
import { type Session, type Talk, takeTurn } from './turns.ts'

/** Opens each stored session on a host that has been restarted, and goes on with it. */
export async function resumeSessions(
  talk: Talk,
  sessions: Pick<Session, 'id' | 'preset'>[],
  { appended, hooks }: Testimony,
  how: 'with' | 'without',
): Promise<string> {
  const { probe, workspace } = talk.runtime
  // A session in the plugin's own preset goes with the plugin.
  const { usable } = await probe.presets()
  const wanted = sessions.filter(({ preset }) => how === 'with' || usable.includes(preset))
  for (const { id, preset } of wanted) {
    try {
      await probe.openSession({ cwd: workspace, preset, resume: id })
      await takeTurn(talk, id)
    } catch (error) {
      if (codeOf(error) === 'INTERRUPTED') throw error
      const cause = messageOf(error)
        .replaceAll(id, '…')
        .replace(/ \(raw log: .*?\)/, '')
      const event = appended.find(({ what }) => cause.includes(`"${what}"`))
      const thrower =
        how === 'with' ? (await probe.testimony()).hooks.find(({ lapse }) => lapse === 'threw') : undefined
      const place = placeIn(cause)
        ? ''
        : placeOf(
            event ?? thrower ?? appended[0] ?? hooks.find(({ hasRun, what }) => hasRun && what.startsWith('agent/')),
          )
      const nextStep = event
        ? 'Do not append events of your own to a session: keep that in the storage service, or derive it from the events that the host writes.'
        : thrower
          ? 'Correct that listener: after a restart, it meets sessions that it has kept nothing about.'
          : 'Put only what the host knows into a session: make each message with createUserMessage of @deepseek-ai/dsh-llm, with an id and a source of a known kind.'
      const when = how === 'with' ? 'After a restart' : 'Once the plugin is removed'
      throw failed(
        how === 'with' ? 'RESUME_FAILED' : 'RESUME_NEEDS_PLUGIN',
        `${when}, a session in ${preset} cannot go on${place}: ${cause}`,
        nextStep,
      )
    }
  }
  return `${wanted.length} sessions go on ${how} it`
}
