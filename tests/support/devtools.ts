import { EventEmitter, once } from 'node:events'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { writeBuiltPlugin } from './plugins.ts'

const SOURCE = `import { readFileSync } from 'node:fs'
import { defineTool } from '@deepseek-ai/dsh-tools'
import { serveChannel } from 'dsh-dev-platform/kit'
export const inject = ['tools', 'systemPrompt']
function divide(by: number): string {
  if (by === 0) throw new Error('cannot <b>divide</b>')
  return 'share ' + 12 / by
}
export function apply(ctx: any): void {
  const output: any = { schema: { type: 'string' }, render: (_: unknown, text: string) => [{ type: 'text', text }] }
  const description = readFileSync(new URL('../skills/share.md', import.meta.url), 'utf8')
  const execute: any = async ({ by }: { by: number }) => (console.log('dividing by', by), divide(by))
  ctx.tools.register(defineTool({ name: 'share', description, parameters: { by: { type: 'number', required: true } }, output, execute }))
  ctx.on('tools/pre-execute', (call: any, next: any) => (call.arguments.by === 7 ? { kind: 'ask', reason: 'seven is odd' } : next()))
  ctx.on('agent/pre-step', ({ messages }: any, next: any) => (JSON.stringify(messages).includes('trip') ? messages.nothing.here : next()))
  let steps = 0
  ctx.systemPrompt.section({ name: 'count', order: 150, text: () => (process.env.UNSTEADY ? 'Step ' + ++steps : 'Steady.') })
  ctx.inject(['connection', 'webServer'], (web: any) => serveChannel(web, '/word', () => 'first word'))
}
`

const CLIENT = `declare const require: any
const { createElement, useEffect, useState } = require('react')
export const inject = ['slots', 'connection']
export function apply(ctx: any): void {
  function Card() {
    const [word, setWord] = useState('')
    useEffect(() => void ctx.connection.rpc.call('/word', 'word', {}).then((answer: any) => setWord(answer.value)), [])
    return createElement('aside', {}, word)
  }
  ctx.slots.inject('conversation.input.dock', () => ctx.slots.register({ name: 'conversation.input.dock', id: 'card' }, Card))
}
`

/** A plugin in TypeScript with a tool that can throw, two listeners, a section, a file that it reads, and a card. */
export function writeSharePlugin(files = {}) {
  return writeBuiltPlugin({
    manifest: {
      exports: { '.': './lib/index.js', './client': './lib/client.js', './package.json': './package.json' },
      dsh: { bundle: { patch: './cordis.patch.yml' }, client: { platform: 'web' } },
    },
    files: {
      'src/index.ts': SOURCE,
      'src/client.ts': CLIENT,
      'skills/share.md': 'Shares twelve.',
      'dsh-dev.yml': 'companions: []',
      ...files,
    },
  })
}

/** A client of Node's inspector, as an editor is one. */
export async function attachDebugger(url) {
  const socket = new WebSocket(url)
  onTestFinished(() => socket.terminate())
  await once(socket, 'open')
  const events = new EventEmitter()
  const messages = []
  socket.on('message', (data) => (messages.push(JSON.parse(data)), events.emit('message')))
  const take = async (isIt) => {
    while (!messages.some(isIt)) await once(events, 'message')
    return messages.splice(messages.findIndex(isIt), 1)[0]
  }
  let ids = 0
  const send = async (method, params = {}) => {
    const id = ++ids
    socket.send(JSON.stringify({ id, method, params }))
    return (await take((message) => message.id === id)).result
  }
  await send('Debugger.enable')
  return { send, paused: async () => (await take(({ method }) => method === 'Debugger.paused')).params.callFrames[0] }
}
