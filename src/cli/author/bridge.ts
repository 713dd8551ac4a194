import { once } from 'node:events'
import type { GatewayError } from '../../connector/errors.ts'
import { Close } from '../../connector/protocol.ts'
import { closeError, openSocket } from '../../connector/socket.ts'
import { asJsonLine, onJsonLines } from '../../util/json-lines.ts'
import { machineLacks } from '../../util/errors.ts'
import { untilInterrupted } from '../../util/interrupt.ts'
import { variable } from '../../util/variables.ts'

/** Relays stdio to a gateway, so that a client which expects a local runtime can use a remote one. */
export default async function (url = 'ws://127.0.0.1:8765'): Promise<void> {
  const fail = ({ code, message }: GatewayError): never => {
    throw machineLacks(code, message, "Check the URL, GATEWAY_TOKEN and the gateway's log.")
  }
  const socket = await openSocket({ url, token: variable('GATEWAY_TOKEN') ?? '' }).catch(fail)
  onJsonLines(process.stdin, (line) => {
    process.stdin.pause()
    socket.send(line, () => process.stdin.resume())
  })
  socket.on('message', (data) => {
    const hasRoom = process.stdout.write(asJsonLine(String(data)))
    if (!hasRoom) socket.pause()
  })
  process.stdout.on('drain', () => socket.resume())
  void Promise.race([once(process.stdin, 'end'), untilInterrupted()]).then(() => socket.close(1000))

  const [code, reason] = await new Promise<[number, Buffer]>((resolve) => socket.on('close', (...how) => resolve(how)))
  process.stdin.destroy()
  if (code !== 1000 && code !== Close.runtimeEnded) fail(closeError(code, reason))
}
