import { attach } from '../hooks.ts'

/**
 * Has stderr wait for room, as it does at a terminal: Node drops what it has queued when a host dies. Not stdout,
 * since the gateway stops reading that while its client is slow.
 */
export function writeErrorsAtOnce(): void {
  attach('node.stderr', () => Reflect.get(process.stderr, '_handle').setBlocking(true))
}
