import { once } from 'node:events'
import { createServer } from 'node:http'
import { createInterface } from 'node:readline'
import { PassThrough, Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { serveConnection } from '../../src/gateway/connection.ts'
import { listen } from '../../src/util/http.ts'

// 64 MiB: more than the kernel's buffers for a socket can hide.
const LINES = 256
const line = (number) => JSON.stringify([number, 'x'.repeat(1 << 18)])
const everyNumber = Array.from({ length: LINES }, (_, number) => number)

/** A caller, relayed to a pair of streams: a real runtime cannot be made to stop reading. */
async function callerOf(stdio) {
  const runtime = { stdio, exited: new Promise(() => {}), async [Symbol.asyncDispose]() {} }
  const server = createServer()
  new WebSocketServer({ server }).on('connection', (socket, request) =>
    serveConnection(socket, request.socket, async () => runtime, { idleMs: 0, pingMs: 600_000 }),
  )
  const listening = await listen(server)
  onTestFinished(() => listening[Symbol.asyncDispose]())
  const caller = new WebSocket(`ws://127.0.0.1:${listening.port}`).on('error', () => {})
  await once(caller, 'open')
  return caller
}

/** The value at which `read` has stopped changing. */
async function settled(read) {
  for (let last; last !== read(); await sleep(300)) last = read()
  return read()
}

test('a caller that does not read holds the runtime back, and loses nothing', async () => {
  let written = 0
  const stdout = new Readable({ read: () => void (written < LINES && stdout.push(`${line(written++)}\n`)) })
  const caller = await callerOf({ stdin: new PassThrough(), stdout })
  const heard = []
  caller.on('message', (data) => heard.push(JSON.parse(data)[0])).pause()
  expect(await settled(() => written)).toBeLessThan(LINES / 2)
  caller.resume()
  await expect.poll(() => heard).toEqual(everyNumber)
})

test('a runtime that does not read holds the caller back, and loses nothing', async () => {
  const stdin = new PassThrough()
  const caller = await callerOf({ stdin, stdout: new PassThrough() })
  for (const number of everyNumber) caller.send(line(number))
  await settled(() => caller.bufferedAmount)
  expect(stdin.writableLength).toBeLessThan(1 << 20)
  const heard = []
  createInterface({ input: stdin }).on('line', (text) => heard.push(JSON.parse(text)[0]))
  await expect.poll(() => heard).toEqual(everyNumber)
})
