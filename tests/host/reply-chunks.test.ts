import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { piAiModule } from '../../src/model/pi-ai.ts'
import { addChunk } from '../../src/model/tape/chunks.ts'
import { sendReply } from '../../src/model/tape/reply.ts'
import { canonical } from '../../src/util/canonical.ts'
import { cachedHost, eventStream } from '../support/upstream.ts'

const piece = fc.string({ maxLength: 3 })
const pieces = fc.array(piece, { minLength: 1, maxLength: 4 })
/** Each of these fields may be missing from any chunk. */
const some = (fields, always = {}) => fc.record({ ...fields, ...always }, { requiredKeys: Object.keys(always) })

const detail = (type, field, more = {}) =>
  some(
    { id: fc.constantFrom(null, 'rs_1'), format: fc.constantFrom('unknown', 'v1', null), index: fc.nat(1), ...more },
    { type: fc.constant(`reasoning.${type}`), [field]: piece },
  )
const reasoningDetails = fc.array(
  fc.oneof(
    detail('text', 'text', { signature: fc.constantFrom(null, '', 'signed') }),
    detail('text', 'signature'),
    detail('summary', 'summary'),
    detail('encrypted', 'data'),
  ),
  { maxLength: 3 },
)
const words = fc.constantFrom('reasoning', 'reasoning_content').chain((thinking) =>
  fc.array(
    some({
      role: fc.constant('assistant'),
      content: fc.option(piece),
      [thinking]: fc.option(piece),
      reasoning_details: reasoningDetails,
    }),
    { maxLength: 8 },
  ),
)

/** Servers count calls from 0, from 1 or not at all, and some repeat a call's id and name in each chunk. */
const toolCalls = fc
  .record({
    firstIndex: fc.constantFrom(0, 1, undefined),
    repeats: fc.boolean(),
    calls: fc.array(pieces, { maxLength: 3 }),
  })
  .map(({ firstIndex, repeats, calls }) =>
    calls.flatMap((parts, at) =>
      ['{"a":"', ...parts.map((part) => JSON.stringify(part).slice(1, -1)), '"}'].map((part, step) => {
        const isNamed = step === 0 || repeats
        const call = {
          index: firstIndex === undefined ? undefined : firstIndex + at,
          id: isNamed || firstIndex === undefined ? `call_${at}` : null,
          type: 'function',
          function: { name: isNamed ? `tool_${at}` : null, arguments: part },
        }
        return { tool_calls: [call] }
      }),
    ),
  )

const USAGE = { prompt_tokens: 7, completion_tokens: 3 }
const endings = fc.constantFrom(
  [{ choices: [{ delta: {}, finish_reason: 'stop', usage: USAGE }] }],
  [{ choices: [{ delta: {}, finish_reason: 'tool_calls' }] }, { choices: null, usage: USAGE }],
)
const streams = fc.tuple(words, toolCalls, words, endings).map(([before, calls, after, ending]) => [
  { model: '', choices: [] },
  ...[...before, ...calls, ...after.map(({ reasoning_details }) => ({ reasoning_details }))].map((delta) => ({
    model: 'real',
    choices: [{ index: 0, delta }],
  })),
  ...ending,
])

function replayOf(chunks) {
  const reply = {}
  for (const chunk of JSON.parse(JSON.stringify(chunks))) addChunk(reply, chunk)
  let sent = ''
  sendReply(JSON.parse(JSON.stringify(canonical(reply))), true, { writeHead() {}, end: (text) => (sent = text) })
  return sent
}

test("the host's client makes the same next request of a recorded reply, however it was chunked", async () => {
  const { streamSimple } = await import(piAiModule(await cachedHost(), 'api/openai-completions'))
  const model = {
    id: 'm',
    api: 'openai-completions',
    provider: 'local',
    baseUrl: 'http://127.0.0.1:9/v1',
    input: ['text'],
    reasoning: true,
    contextWindow: 32768,
    maxTokens: 4096,
    cost: {},
  }
  const readByClient = async (events) => {
    let request
    const fetch = async (_url, { body }) => {
      request = JSON.parse(body)
      return new Response(events, { headers: { 'content-type': 'text/event-stream' } })
    }
    const ask = (messages) => streamSimple(model, { messages }, { apiKey: 'none', fetch }).result()
    const message = await ask([])
    expect(message.errorMessage).toBeUndefined()
    await ask([message])
    return { next: request.messages, tokens: message.usage.totalTokens, stop: message.stopReason }
  }
  await fc.assert(
    fc.asyncProperty(streams, async (chunks) => {
      expect(await readByClient(replayOf(chunks))).toEqual(await readByClient(eventStream(chunks)))
    }),
  )
})

test('a text in many details is one text on tape, so that a secret in it can be masked', () => {
  const reply = {}
  for (const text of ['sk-', 'sec', 'ret']) {
    const reasoning_details = [{ type: 'reasoning.text', text, format: 'unknown', index: 0 }]
    addChunk(reply, { choices: [{ delta: { reasoning_details } }] })
  }
  expect(reply.choices[0].message.reasoning_details).toEqual([
    { type: 'reasoning.text', text: 'sk-secret', format: 'unknown', index: 0 },
  ])
})
