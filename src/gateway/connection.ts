import type { Readable, Writable } from 'node:stream'
import type { WebSocket } from 'ws'
import { Close } from '../connector/protocol.ts'
import { asJsonLine, onJsonLines } from '../util/json-lines.ts'
import type { Runtime } from '../runtime/runtime.ts'
import type { GatewaySettings } from './settings.ts'

/** With more than this unsent, the runtime's output is paused, which makes the runtime wait. */
const HIGH_WATER = 1024 * 1024

const PARSE_ERROR = JSON.stringify({
  jsonrpc: '2.0',
  id: null,
  error: { code: -32700, message: 'The message is not JSON.' },
})

/** Relays one caller to one runtime until either ends, then stops the runtime. Resolves with the reason. */
export async function serveConnection(
  socket: WebSocket,
  tcpSocket: Writable,
  take: (gone: AbortSignal) => Promise<Runtime>,
  settings: GatewaySettings,
): Promise<string> {
  const gone = new AbortController()
  const ended = Promise.withResolvers<string>()
  const close = (code: number, reason: string): void => {
    // The closing handshake has to be read.
    socket.resume()
    socket.close(code, reason)
    ended.resolve(reason)
  }
  void ended.promise.then(() => gone.abort())
  socket
    .on('close', (_code, reason) => ended.resolve(String(reason) || 'the caller left'))
    .on('error', (error) => ended.resolve(error.message))
  const stopPinging = startHeartbeat(socket, tcpSocket, settings.pingMs, () => ended.resolve('no answer to a ping'))

  // Reading goes on until the first message, so that a caller who leaves at once is noticed.
  const early: [Buffer, boolean][] = []
  const hold = (data: Buffer, isBinary: boolean): void => {
    early.push([data, isBinary])
    socket.pause()
  }
  socket.on('message', hold)
  try {
    await using runtime = await take(gone.signal)
    socket.off('message', hold).resume()
    using relay = startRelay(socket, runtime, settings.idleMs, close)
    writeInBatches(runtime.stdio.stdout, tcpSocket)
    for (const [data, isBinary] of early) relay.receive(data, isBinary)
    return await ended.promise
  } catch {
    close(Close.runtimeFailed, "the runtime did not start: see the gateway's log")
    return await ended.promise
  } finally {
    stopPinging()
  }
}

/** One read of a streamed turn holds many lines, and a system call for each would cost more than all the rest. */
function writeInBatches(stdout: Readable, tcpSocket: Writable): void {
  stdout.prependListener('data', () => {
    tcpSocket.cork()
    process.nextTick(() => tcpSocket.uncork())
  })
}

function startHeartbeat(socket: WebSocket, tcpSocket: Writable, pingMs: number, onSilence: () => void): () => void {
  let hasAnswered = true
  const alive = (): void => {
    hasAnswered = true
  }
  socket.on('pong', alive).on('message', alive)
  // A ping queues behind a long reply, so a caller that is still reading counts as alive.
  tcpSocket.on('drain', alive)
  const checkAndPing = (): void => {
    // While it is paused its answer cannot be read.
    if (!hasAnswered && !socket.isPaused) {
      onSilence()
      return socket.terminate()
    }
    hasAnswered = false
    socket.ping()
  }
  // Timers run before sockets are read. setImmediate lets an answer be read that came while this process was busy.
  const timer = setInterval(() => setImmediate(checkAndPing), pingMs)
  return () => clearInterval(timer)
}

interface Relay extends Disposable {
  receive(data: Buffer, isBinary: boolean): void
}

function startRelay(
  socket: WebSocket,
  runtime: Runtime,
  idleMs: number,
  close: (code: number, reason: string) => void,
): Relay {
  const { stdin, stdout } = runtime.stdio
  const runningSessions = new Set<string>()
  const onIdle = (): void => {
    if (runningSessions.size > 0) idle?.refresh()
    else close(Close.idle, `idle for ${idleMs} ms`)
  }
  const idle = idleMs > 0 ? setTimeout(onIdle, idleMs) : undefined

  const receive: Relay['receive'] = (data, isBinary) => {
    idle?.refresh()
    if (isBinary) return close(Close.notText, 'messages must be text')
    const text = data.toString()
    // The runtime would ignore it, and the caller would wait for ever.
    if (!isJson(text)) return socket.send(PARSE_ERROR)
    if (!stdin.write(asJsonLine(text))) socket.pause()
  }
  socket.on('message', receive)
  stdin.on('drain', () => socket.resume())

  onJsonLines(stdout, (line) => {
    if (socket.readyState !== socket.OPEN) return
    idle?.refresh()
    if (line.length < 1000 && line.includes('"method":"session.status"') && isJson(line)) {
      const { sessionId, status } = JSON.parse(line).params ?? {}
      if (status === 'idle') runningSessions.delete(sessionId)
      else runningSessions.add(sessionId)
    }
    socket.send(line, () => {
      if (socket.bufferedAmount <= HIGH_WATER) stdout.resume()
    })
    if (socket.bufferedAmount > HIGH_WATER) stdout.pause()
  })
  void runtime.exited.then(() => close(Close.runtimeEnded, 'the runtime has ended'))

  return {
    receive,
    [Symbol.dispose]() {
      clearTimeout(idle)
      socket.off('message', receive)
      // A runtime that is blocked on its output could not save and stop.
      stdout.resume()
    },
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}
