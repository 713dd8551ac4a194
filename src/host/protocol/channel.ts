import type { Socket } from 'node:net'
import { type BirpcReturn, createBirpc } from 'birpc'
import { onJsonLines } from '../../util/json-lines.ts'

export type Remote<Theirs extends object> = BirpcReturn<Theirs, object>

/** Two-way calls over a socket, one JSON line each: serves `local`, and returns the other side's methods. */
export function openChannel<Theirs extends object>(socket: Socket, local: object): Remote<Theirs> {
  const remote = createBirpc<Theirs, object>(local, {
    timeout: -1,
    post: (line) => socket.write(`${line}\n`),
    on: (receive) => onJsonLines(socket, receive),
    serialize: (frame) => JSON.stringify({ ...frame, e: frame.e && String(frame.e.message ?? frame.e) }),
    deserialize(line) {
      const frame = JSON.parse(line)
      return { ...frame, e: frame.e === undefined ? undefined : new Error(frame.e) }
    },
  })
  socket.on('error', () => socket.destroy()).on('close', () => remote.$close(new Error('The host has stopped.')))
  return remote
}
