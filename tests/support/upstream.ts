import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished, vi } from 'vitest'
import { findHost } from '../../src/host/host.ts'
import { serveModel } from '../../src/model/server.ts'
import { Recorder } from '../../src/model/tape/recorder.ts'
import { listen } from '../../src/util/http.ts'
import { sharedCaches } from './machine.ts'

/** A server on loopback that behaves as `answer` does, and keeps what was posted to it. */
export async function startUpstream(answer) {
  const posted = []
  const server = createServer(async (request, response) => {
    const sent = await text(request)
    const body = sent ? JSON.parse(sent) : undefined
    if (body) posted.push(body)
    answer(response, body, request)
  })
  const listening = await listen(server)
  onTestFinished(() => listening[Symbol.asyncDispose]())
  const origin = `http://127.0.0.1:${listening.port}`
  return { server, posted, port: listening.port, origin, baseUrl: `${origin}/v1` }
}

export async function startRecorder(upstream) {
  const recorder = new Recorder(upstream, { known: {}, patterns: {} })
  const server = await serveModel({
    chat: (...request) => recorder.answer(...request),
    modelNames: () => [],
    onRefused: () => {},
  })
  onTestFinished(() => server[Symbol.asyncDispose]())
  const post = async (body, { path = '/chat/completions', signal = undefined } = {}) => {
    const response = await fetch(server.baseUrl + path, { method: 'POST', body: JSON.stringify(body), signal })
    const answer = { status: response.status, text: await response.text() }
    await recorder.idle()
    return answer
  }
  return { recorder, post }
}

export const eventStream = (chunks) =>
  `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`

export function sendChunks(response, chunks) {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(eventStream(chunks))
}

/** A host from the tests' cache, for its files. It is not booted. */
export async function cachedHost(version = undefined) {
  vi.stubEnv('XDG_CACHE_HOME', sharedCaches.XDG_CACHE_HOME)
  try {
    return await findHost({ version })
  } finally {
    vi.unstubAllEnvs()
  }
}
