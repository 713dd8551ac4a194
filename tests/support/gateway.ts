import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { connectToGateway } from '../../dev/install/sdk-gateway/connector.ts'
import { textOf } from '../../src/model/chat.ts'
import { callOnRequest } from '../../src/model/scripted.ts'
import { OFFICIAL_CLIENT, newMachine, sharedCaches } from './machine.ts'
import { startModel } from './model.ts'
import { copyOfHello } from './plugins.ts'

export const TOKEN = '0123456789abcdef0123456789abcdef'

export function promptsIn({ messages }) {
  return messages
    .filter((message) => message.role === 'user')
    .map(textOf)
    .filter((text) => /^(call|say|hang|fail|mute|flood)/.test(text))
}

/** `say X` answers with every X of the session so far; the other words misbehave. */
export function script(request) {
  const prompts = promptsIn(request)
  const last = request.tools?.length ? prompts.at(-1) : 'say title'
  if (last === 'hang') return new Promise(() => {})
  if (last === 'fail') return { error: { status: 404, message: 'no such model' } }
  if (last === 'mute') return ' '
  if (last === 'flood') return 'x'.repeat(1 << 20)
  if (last.startsWith('say'))
    return `heard ${prompts
      .filter((text) => text.startsWith('say'))
      .map((text) => text.slice(4))
      .join()}`
  return callOnRequest(request)
}

export async function gatewayMachine(env = {}) {
  const model = await startModel(script)
  const machine = newMachine({
    GATEWAY_TOKEN: TOKEN,
    GATEWAY_PORT: '0',
    GATEWAY_POOL: '1',
    LLM_BASE_URL: model.baseUrl,
    ...env,
  })
  const cwd = copyOfHello({ 'dsh-dev.yml': 'companions: []' })
  const startGateway = async () => {
    const process = machine.startCli(['gateway'], { cwd })
    const [url] = await process.next(/ws:\S+(?=\n)/)
    const connect = async (options) => {
      const gateway = await connectToGateway({ url, token: TOKEN, ...options })
      onTestFinished(() => gateway.close())
      return gateway
    }
    const health = () => fetch(`${url.replace('ws', 'http')}/healthz`).then((response) => response.json())
    return { ...process, url, connect, health }
  }
  return { ...machine, model, startGateway }
}

/** A caller with no connector. */
export async function rawSocket(url, options = {}) {
  const socket = new WebSocket(url, [`dsh-auth.${TOKEN}`], options)
  onTestFinished(() => socket.terminate())
  const frames = []
  socket.on('message', (data) => frames.push(JSON.parse(String(data)))).on('error', () => {})
  const closed = new Promise((resolve) => socket.on('close', (code, reason) => resolve([code, String(reason)])))
  await once(socket, 'open')
  let lastId = 0
  const request = async (method, params = {}) => {
    const id = ++lastId
    socket.send(JSON.stringify({ jsonrpc: '2.0', id, method, params }, null, 1))
    while (!frames.some((frame) => frame.id === id)) await once(socket, 'message')
    return frames.find((frame) => frame.id === id)
  }
  return { socket, frames, closed, request }
}

/** The sandbox lets the agent write anywhere in /tmp, so confinement shows only outside it. */
export function folderOutsideTmp() {
  const dir = mkdtempSync(join(sharedCaches.XDG_CACHE_HOME, 'folder-'))
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }))
  return dir
}

/** The unmodified @deepseek-ai/dsh-sdk-client, which the global set-up has installed. */
export function officialClient() {
  return import(pathToFileURL(join(OFFICIAL_CLIENT, 'node_modules/@deepseek-ai/dsh-sdk-client/lib/index.js')).href)
}
