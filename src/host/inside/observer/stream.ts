import type { Observation } from '../../protocol/observation.ts'

const queued: Observation[] = []
let send: ((observation: Observation) => void) | undefined

/** Sends dsh-dev an observation, now or as soon as the probe has connected. */
export function emit(observation: Observation): void {
  if (send) send(observation)
  else queued.push(observation)
}

export function connectStream(sender: (observation: Observation) => void): void {
  send = sender
  for (const observation of queued.splice(0)) sender(observation)
}
