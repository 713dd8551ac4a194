import { type IncomingMessage, STATUS_CODES, createServer } from 'node:http'
import type { Duplex } from 'node:stream'
import { WebSocketServer } from 'ws'
import { AUTH_PROTOCOL, Close } from '../connector/protocol.ts'
import { sameToken, tokenHash } from '../host/inside/rows/sign-in.ts'
import { progress } from '../report/terminal.ts'
import { type Listening, listen, sendJson } from '../util/http.ts'
import { serveConnection } from './connection.ts'
import type { Pool } from './pool.ts'
import { type GatewaySettings, MESSAGE_LIMIT_MIB } from './settings.ts'

export async function startGateway(pool: Pool, settings: GatewaySettings, bind: string): Promise<Listening> {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MESSAGE_LIMIT_MIB * 1024 * 1024,
    // A browser drops a connection on which none of its protocols is chosen.
    handleProtocols: (offered) =>
      [...offered].find((name) => !name.startsWith(AUTH_PROTOCOL)) ?? [...offered][0] ?? false,
  })
  const serving = new Set<Promise<void>>()
  let count = 0

  const server = createServer((request, response) => {
    if (request.url === '/healthz')
      return sendJson(response, pool.trouble ? 503 : 200, {
        ok: !pool.trouble,
        connections: sockets.clients.size,
        ready: pool.ready,
      })
    const isKnown = hasToken(request, settings.tokenHash)
    sendJson(response, isKnown ? 426 : 401, {
      error: isKnown ? 'Connect with a WebSocket.' : 'The token is missing or wrong.',
    })
  })
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy())
    if (!hasToken(request, settings.tokenHash)) return refuse(socket, 401, 'The token is missing or wrong.')
    if (sockets.clients.size >= settings.maxConnections)
      return refuse(socket, 503, `The gateway is at its limit of ${settings.maxConnections} connections.`)
    sockets.handleUpgrade(request, socket, head, (client) => {
      count++
      const number = count
      const work = serveConnection(client, socket, (gone) => pool.take(gone), settings).then((reason) => {
        serving.delete(work)
        progress(`Connection ${number} closed: ${reason}`)
      })
      serving.add(work)
    })
  })

  const listening = await listen(server, settings.port, bind)
  return {
    port: listening.port,
    async [Symbol.asyncDispose]() {
      for (const client of sockets.clients) client.close(Close.goingAway, 'the gateway is stopping')
      sockets.close()
      // Gives the close frames time to be written.
      await new Promise((resolve) => setTimeout(resolve, 50))
      for (const client of sockets.clients) client.terminate()
      await listening[Symbol.asyncDispose]()
      await Promise.all(serving)
    },
  }
}

function hasToken({ headers }: IncomingMessage, expectedHash: string): boolean {
  const protocols = (headers['sec-websocket-protocol'] ?? '').split(',').map((name) => name.trim())
  const offered = [
    /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1],
    protocols.find((name) => name.startsWith(AUTH_PROTOCOL))?.slice(AUTH_PROTOCOL.length),
  ]
  return offered.some((candidate) => candidate !== undefined && sameToken(tokenHash(candidate), expectedHash))
}

function refuse(socket: Duplex, status: number, text: string): void {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: ${text.length}\r\n\r\n`
  socket.end(head + text, () => socket.destroy())
}
