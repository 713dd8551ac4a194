import inspector from 'node:inspector'
import type { Inspect } from '../../protocol/probe.ts'

/** Here, and not by a flag of Node's, so that no program that the host starts tries the same port. */
export function openDebugger({ port, waits }: Inspect): void {
  inspector.open(port, '127.0.0.1', waits)
  // oxlint-disable-next-line no-debugger -- no plugin has run yet, so this is the time to set breakpoints
  if (waits) debugger
}
