import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { serveModel } from '../../src/model/server.ts'
import { normalize } from '../../src/model/tape/normalize.ts'
import { Player } from '../../src/model/tape/player.ts'
import { Recorder } from '../../src/model/tape/recorder.ts'
import { addChunk } from '../../src/model/tape/chunks.ts'
import { listen } from '../../src/util/http.ts'
import { UUID, said, tool, user } from '../support/chat.ts'

const NO_RULES = { known: {}, patterns: {} }
const event = (chunk) => `data: ${JSON.stringify(chunk)}\n\n`
const delta = (fields, finish_reason = null) =>
  event({ model: 'real', choices: [{ index: 0, delta: fields, finish_reason }] })

async function serve(deck) {
  const server = await serveModel({
    chat: async (...request) => void (await deck.answer(...request)),
    modelNames: () => [],
  })
  onTestFinished(() => server[Symbol.asyncDispose]())
  return (body, options = {}) =>
    fetch(`${server.baseUrl}/chat/completions`, {
      method: 'POST',
      body: JSON.stringify({ model: 'm', ...body }),
      ...options,
    })
}

async function recording(upstream, rules = NO_RULES) {
  const server = await listen(createServer((request, response) => upstream(response, request)))
  onTestFinished(() => server[Symbol.asyncDispose]())
  const recorder = new Recorder({ baseUrl: `http://127.0.0.1:${server.port}/v1` }, rules)
  return { recorder, post: await serve(recorder) }
}

async function playing(exchanges, rules = NO_RULES) {
  const player = new Player(
    [{ name: 't', exchanges: exchanges.map(({ request, reply }) => ({ request: { model: 'm', ...request }, reply })) }],
    rules,
  )
  return { player, post: await serve(player) }
}

async function assemble(response) {
  const reply = {}
  for (const [, json] of (await response.text()).matchAll(/^data: (\{.*)$/gm)) addChunk(reply, JSON.parse(json))
  return reply
}

const stream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' })

test('chunks pass on as they come; replay keeps reasoning, usage and a path that was split, in another folder', async () => {
  const firstSeen = Promise.withResolvers()
  const { recorder, post } = await recording(
    async (response) => {
      stream(response).write(delta({ role: 'assistant', reasoning: 'Hm' }))
      await firstSeen.promise
      response.write(delta({ reasoning: 'm.', content: null }))
      response.write(
        delta({
          tool_calls: [
            { index: 0, id: 'c1', type: 'function', function: { name: 'read', arguments: '{"path":"/old/wo' } },
          ],
        }),
      )
      response.write(
        delta({ tool_calls: [{ index: 0, id: 'c1', function: { arguments: 'rk/a.txt"}' } }] }, 'tool_calls'),
      )
      response.end(`${event({ choices: [], usage: { prompt_tokens: 7001, completion_tokens: 9 } })}data: [DONE]\n\n`)
    },
    { known: { cwd: '/old/work' }, patterns: {} },
  )
  const reader = (
    await post({ stream: true, messages: [user('in /old/work')] }, { headers: { authorization: 'Bearer sk-secret' } })
  ).body.getReader()
  expect(new TextDecoder().decode((await reader.read()).value)).toContain('Hm')
  firstSeen.resolve()
  await recorder.idle()
  expect(JSON.stringify(recorder.exchanges)).not.toMatch(/old|sk-secret/)

  for (const isStreamed of [true, false]) {
    const replay = await playing(recorder.exchanges, { known: { cwd: '/new "place"' }, patterns: {} })
    const response = await replay.post({
      messages: [{ content: 'in /new "place"', role: 'user' }],
      max_tokens: 12,
      stream: isStreamed,
    })
    expect(isStreamed ? await assemble(response) : await response.json()).toMatchObject({
      usage: { prompt_tokens: 7001 },
      choices: [
        {
          finish_reason: 'tool_calls',
          message: {
            reasoning: 'Hmm.',
            tool_calls: [{ id: 'c1', function: { name: 'read', arguments: '{"path":"/new \\"place\\"/a.txt"}' } }],
          },
        },
      ],
    })
  }
})

test('an error reply and a cancelled one are kept; a reply that breaks off fails the recording', async () => {
  const behaviours = [
    (response) =>
      response.writeHead(400, { 'content-type': 'application/json' }).end('{"error":{"message":"too long"}}'),
    (response) => stream(response).write(delta({ content: 'Once upon' })),
    (response) => stream(response).end(delta({ content: 'Half' })),
  ]
  const { recorder, post } = await recording((response) => behaviours.shift()(response))
  await post({ messages: [user('a')] })
  const reader = (await post({ messages: [user('b')], stream: true })).body.getReader()
  await reader.read()
  await reader.cancel()
  await recorder.idle()
  expect(recorder.failures).toEqual([])

  const replay = await playing(recorder.exchanges)
  const refusal = await replay.post({ messages: [user('a')] })
  expect([refusal.status, await refusal.json()]).toEqual([400, { error: { message: 'too long' } }])
  const partial = new TextDecoder().decode(
    (await (await replay.post({ messages: [user('b')], stream: true })).body.getReader().read()).value,
  )
  expect([partial.includes('Once upon'), partial.includes('[DONE]')]).toEqual([true, false])

  await post({ messages: [user('c')], stream: true })
    .then((response) => response.text())
    .catch(() => {})
  expect(recorder.failures).toEqual([expect.stringContaining('half-way')])
})

test('identical requests replay in order, others in any; one too many misses, and the unused are known', async () => {
  const exchange = (prompt, answer) => ({ request: { messages: [user(prompt)] }, reply: said(answer) })
  const { player, post } = await playing([
    exchange('same', 'first'),
    exchange('title', 'T'),
    exchange('same', 'second'),
    exchange('never', 'N'),
  ])
  const answers = []
  for (const prompt of ['title', 'same', 'same', 'same']) {
    const response = await post({ messages: [user(prompt)] })
    answers.push(response.ok ? (await response.json()).choices[0].message.content : response.status)
  }
  expect(answers).toEqual(['T', 'first', 'second', 404])
  expect(player.misses[0].summary).toContain('has been played')
  expect(player.unused.map((track) => track.label)).toEqual(['t #4'])
})

const recorded = {
  temperature: 0,
  tools: [tool('Greet a person.')],
  messages: [user('hi'), { role: 'tool', content: '3 files in ⟦cwd⟧/a on port 3080, ⟦uuid:1⟧ ⟦uuid:2⟧' }],
}
const result = (text) => ({ messages: [user('hi'), { role: 'tool', content: text }] })
const now = `3 files in /w/a on port 3080, ${UUID[0]} ${UUID[1]}`

test.each([
  ['a number in a result', result(now.replace('3 files', '4 files')), '[-3-]{+4+} files'],
  ['a path in a result', result(now.replace('/w/a', '/w/b')), '[-a-]{+b+}'],
  ['a folder that only starts like the cwd', result(now.replace('/w/a', '/w2/a')), 'w2'],
  ["a number that is the UI's port", result(now.replace('3080', '4000')), '{+4000+}'],
  ['two ids becoming one', result(now.replace(UUID[1], UUID[0])), '[-2-]{+1+}'],
  ['text that looks like a placeholder', result(now.replace('/w', '⟦cwd⟧')), 'bracket'],
  [
    "a word of a tool's description",
    { tools: [tool('Salute a person.')] },
    'tools.greet.description: [-Greet-]{+Salute+}',
  ],
  ['a tool that is gone', { tools: [] }, 'tools.greet: [-'],
  ['the model', { model: 'other' }, 'model: [-m-]{+other+}'],
  ['the temperature', { temperature: 1 }, 'temperature: [-0-]{+1+}'],
])('%s is a miss, with a diff', async (_name, change, diff) => {
  const far = { request: { messages: [user('other')] }, reply: said('') }
  const { player, post } = await playing([far, { request: recorded, reply: said('') }], {
    known: { cwd: '/w', ui: '127.0.0.1:4000' },
    patterns: {},
  })
  expect((await post({ ...recorded, ...result(now), ...change })).status).toBe(404)
  expect(player.misses[0].summary).toContain(diff)
  expect(player.misses[0].report).toMatch(/t #2[^]*t #1/)
  expect((await post({ ...recorded, ...result(now) })).status).toBe(200)
})

test("an author's pattern works on a tape from before it, and its value is filled back", async () => {
  const exchanges = [{ request: { messages: [user('job J-17 done')] }, reply: said('J-17 is done') }]
  const { post } = await playing(exchanges, { known: {}, patterns: { job: 'J-\\d+' } })
  expect((await (await post({ messages: [user('job J-99 done')] })).json()).choices[0].message.content).toBe(
    'J-99 is done',
  )
})

test('tools are masked for their own request, whichever came before it', () => {
  const described = (description, content, known = {}) =>
    normalize({ messages: [user(content)], tools: [{ function: { description } }] }, { known, patterns: {} }).request
      .tools[0].function.description
  expect([described('in /a/b', 'hi'), described('in /a/b', 'hi', { cwd: '/a/b' }), described('in /a/c', 'hi')]).toEqual(
    ['in /a/b', 'in ⟦cwd⟧', 'in /a/c'],
  )
  expect([described(UUID[0], 'hi'), described(UUID[0], UUID[1])]).toEqual(['⟦uuid:1⟧', '⟦uuid:2⟧'])
})

test('a request that is too large, or no request at all, is refused', async () => {
  const { post } = await playing([])
  expect((await post({ messages: [user('x'.repeat(33 << 20))] })).status).toBe(413)
  expect((await post({}, { body: '{' })).status).toBe(400)
  expect((await post({})).status).toBe(400)
})

test('a tape that holds a value which was not yet known as a secret still plays, for that value only', async () => {
  const exchange = { request: { messages: [user('⟦secret.TOKEN⟧ admin:first-one')] }, reply: said('Yes.') }
  const statusWith = async (login) => {
    const known = { 'secret.TOKEN': 'any-token', 'secret.BASIC_AUTH': login }
    const { post } = await playing([exchange], { known, patterns: {} })
    return (await post({ messages: [user(`any-token ${login}`)] })).status
  }
  expect([await statusWith('admin:first-one'), await statusWith('admin:another')]).toEqual([200, 404])
})
