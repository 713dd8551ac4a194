import { once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { type AddressInfo, type Server, type Socket, createServer } from 'node:net'
import { codeOf, machineLacks } from './errors.ts'

export interface Listening extends AsyncDisposable {
  port: number
}

/** Starts listening. Disposing it also cuts open connections, so that it never waits for a client. */
export async function listen(server: Server, port = 0, host = '127.0.0.1'): Promise<Listening> {
  const sockets = new Set<Socket>()
  server.on('connection', (socket) => {
    sockets.add(socket)
    socket.on('close', () => sockets.delete(socket))
  })
  try {
    await once(server.listen(port, host), 'listening')
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE') throw error
    throw machineLacks('PORT_TAKEN', `Port ${port} is taken.`, 'Stop what is using it, or choose another port.')
  }
  return {
    port: (server.address() as AddressInfo).port,
    async [Symbol.asyncDispose]() {
      const closed = new Promise((resolve) => server.close(resolve))
      for (const socket of sockets) socket.destroy()
      await closed
    },
  }
}

/** A request's body, or nothing if it is over `limit` bytes. */
export async function readBody(request: IncomingMessage, limit: number): Promise<Buffer | undefined> {
  if (Number(request.headers['content-length']) > limit) return undefined
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length
    if (size > limit) return undefined
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
}

/** Joins two sockets until either ends. */
export function splice(a: Socket, b: Socket): void {
  forward(a, b)
  forward(b, a)
}

function forward(from: Socket, to: Socket): void {
  from.pipe(to)
  from.on('error', () => to.destroy())
  from.on('close', () => to.destroySoon())
}

export async function isPortFree(port: number): Promise<boolean> {
  const listener = await listen(createServer(), port).catch(() => undefined)
  await listener?.[Symbol.asyncDispose]()
  return listener !== undefined
}

/** The port that the user chose, which must be free; else the first free one from 3080. */
export async function choosePort(chosen: number | undefined, reserved: number[] = []): Promise<number> {
  if (chosen !== undefined) {
    await using listener = await listen(createServer(), chosen)
    return listener.port
  }
  let port = 3080
  while (reserved.includes(port) || !(await isPortFree(port))) port++
  return port
}
