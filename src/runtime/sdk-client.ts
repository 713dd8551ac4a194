import type { LoggedEvent } from '../connector/turn.ts'
import { unlessBroken } from '../util/errors.ts'
import { asJsonLine, onJsonLines } from '../util/json-lines.ts'
import type { HostProcess } from './host-process.ts'

export interface SdkFrame {
  jsonrpc?: string
  id?: number
  method?: string
  result?: unknown
  error?: { message: string }
  params?: { sessionId?: string; event?: LoggedEvent }
}

/** Resolves with the answer, which may be an error. It stays pending if the host ends first. */
export type SdkRequest = (method: string, params: object) => Promise<SdkFrame>

/** Speaks the SDK protocol on the stdio of a host's sdk profile. */
export function sdkClient(
  { stdin, stdout }: Pick<HostProcess, 'stdin' | 'stdout'>,
  onNotification: (frame: SdkFrame) => void = () => {},
): SdkRequest {
  const answers: ((frame: SdkFrame) => void)[] = []
  onJsonLines(stdout, (line) => {
    // A plugin may print there too, and not end its line.
    const text = line.slice(Math.max(0, line.indexOf('{"jsonrpc":')))
    const frame: SdkFrame | undefined = unlessBroken(() => JSON.parse(text))
    if (!frame?.jsonrpc) return
    if (frame.method) onNotification(frame)
    else if ('result' in frame || frame.error) answers[Number(frame.id) - 1]?.(frame)
  })
  return (method, params) =>
    new Promise((resolve) => {
      const id = answers.push(resolve)
      stdin.write(asJsonLine(JSON.stringify({ jsonrpc: '2.0', id, method, params })))
    })
}
