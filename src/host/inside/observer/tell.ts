import type { Remote } from '../../protocol/channel.ts'
import type { ProbeEvents } from '../../protocol/probe.ts'

const waiting: ((events: Remote<ProbeEvents>) => Promise<unknown>)[] = []
let channel: Remote<ProbeEvents> | undefined

/** Sends dsh-dev an event, now or as soon as the probe has connected. */
export function tell(send: (events: Remote<ProbeEvents>) => Promise<unknown>): void {
  if (channel) void send(channel).catch(() => {})
  else waiting.push(send)
}

export function connectEvents(events: Remote<ProbeEvents>): void {
  channel = events
  waiting.splice(0).forEach(tell)
}
