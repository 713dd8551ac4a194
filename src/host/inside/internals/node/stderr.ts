import { Socket } from 'node:net'
import { attach } from '../hooks.ts'

/**
 * Has stderr wait for room, as it does at a terminal: Node drops what it has queued when a host dies. Not stdout,
 * since the gateway stops reading that while its client is slow.
 */
export function writeErrorsAtOnce(): void {
  // A file is always written at once.
  if (!(process.stderr instanceof Socket)) return
  attach('node.stderr', () => Reflect.get(process.stderr, '_handle').setBlocking(true))
}
