import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { modelFindings } from '../../src/doctor/model.ts'
import { homeLayout } from '../../src/home/layout.ts'
import { modelSettings } from '../../src/model/settings.ts'
import { TAPE_FOLDER } from '../../src/model/tape/folder.ts'
import { listen, sendJson } from '../../src/util/http.ts'
import { UNMEASURED, newMachine, snapshot, tempDir } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'
import { sendChunks } from '../support/upstream.ts'

const thought = (text) => ({
  reasoning: text,
  reasoning_details: [{ type: 'reasoning.text', text, format: 'unknown', index: 0 }],
})
const THINK_AND_CALL = [
  thought('Let me '),
  thought('look.'),
  { tool_calls: [{ index: 0, id: 'c1', function: { name: 'glob', arguments: '{"pattern":"*"}' } }] },
  { reasoning_details: [{ type: 'reasoning.encrypted', data: 'AAAA', id: 'c1', format: 'v1', index: 0 }] },
]

/** As a reasoning model on OpenRouter does, with one 429 on the way. */
function answerChat(response, { model }, count) {
  if (model !== 'vendor/thinker') return sendJson(response, 404, {})
  if (count === 2) return response.writeHead(429, { 'retry-after': '0' }).end()
  sendChunks(response, [
    ...(count === 1 ? THINK_AND_CALL : [{ content: 'Done.' }]).map((delta) => ({ model, choices: [{ delta }] })),
    { choices: [{ delta: {}, finish_reason: count === 1 ? 'tool_calls' : 'stop' }] },
  ])
}

/** Answers chats, and two other routes as vLLM does. */
async function startServer(systemOneStatus = 200) {
  const posted = []
  const chats = []
  const server = createServer(async (request, response) => {
    if (request.method === 'GET')
      return sendJson(response, 200, { data: [{ id: 'qwen3-4b-systemone', root: 'stand-in' }] })
    const body = await json(request)
    if (request.url === '/v1/chat/completions') return answerChat(response, body, chats.push(body))
    posted.push([request.url, body])
    if (request.url === '/v1/embeddings') return sendJson(response, 200, { data: [{ embedding: [0.25, 0.5] }] })
    sendJson(response, systemOneStatus, {
      object: 'structured_decision',
      answers: { wet: { type: 'noul', noul: 0.75 } },
    })
  })
  const listening = await listen(server)
  return { ...listening, posted, chats, baseUrl: `http://127.0.0.1:${listening.port}/v1` }
}

const DECIDE = `{
  const post = async (url, body) => (await fetch(url, { method: 'POST', body: JSON.stringify(body) })).json()
  if (args.text === 'stream') return JSON.stringify(await post(process.env.MODEL_SERVER_URL + '/completions', { stream: true }))
  const { answers } = await post(process.env.SYSTEMONE_URL, { model: process.env.SYSTEMONE_MODEL, state: args.text, questions: { wet: { type: 'noul' } } })
  const { data } = await post(process.env.MODEL_SERVER_URL + '/embeddings', { input: args.text })
  return answers?.wet.noul + ' ' + data?.[0].embedding
}`

const TESTS = `import { expect, test } from 'dsh-dev-platform/vitest'
test('taped', async ({ dsh }) => expect((await dsh.call('decide', { text: process.env.STATE })).text).toBeTruthy())
test('answered', async ({ dsh }) => {
  expect((await dsh.call('decide', { text: 'rain' })).text).toBe('0.75 0.25,0.5')
  expect((await dsh.send('Look around.')).reply).toBe('Done.')
})
test('scripted', async ({ dsh }) => {
  dsh.model.route('/v1/systemone', ({ state }) => ({ answers: { wet: { noul: state.length } } }))
  dsh.model.route('/v1/embeddings', { data: [{ embedding: [1] }] })
  expect((await dsh.call('decide', { text: 'sun' })).text).toBe('3 1')
})`

test(
  'SystemOne, embeddings and a reasoning model are recorded, and replayed with no setting; what no tape can hold fails by name',
  { timeout: 240_000 },
  async () => {
    await using server = await startServer()
    const machine = newMachine({ ...UNMEASURED, STATE: 'rain' })
    const cwd = writePlugin({
      body: toolSource('decide', DECIDE),
      manifest: { scripts: { unit: 'vitest run --testTimeout 60000' } },
      files: { 'tests/decide.test.ts': TESTS },
    })
    const run = asProject(machine, cwd)
    const recorded = await run('unit', [], {
      E2E_MODEL: 'record',
      LLM_BASE_URL: server.baseUrl,
      LLM_MODEL: 'vendor/thinker',
    })
    expect(recorded.status, recorded.output).toBe(0)
    expect(server.posted[0]).toEqual([
      '/v1/systemone',
      { model: 'qwen3-4b-systemone', state: 'rain', questions: { wet: { type: 'noul' } } },
    ])
    expect(JSON.stringify(snapshot(join(cwd, TAPE_FOLDER)))).toContain('recordedFrom: stand-in')
    expect(JSON.stringify(server.chats.at(-1).messages)).toContain('"text":"Let me look."')

    const replayed = await run('unit', ['-t', 'answered'])
    expect([replayed.status, server.posted.length, server.chats.length], replayed.output).toEqual([0, 4, 3])
    for (const [STATE, cause] of [
      ['snow', '[-rain-]{+snow+}'],
      ['stream', 'POST /v1/completions cannot go on a tape'],
    ])
      expect(await run('unit', ['-t', 'taped'], { STATE })).toMatchObject({
        status: 1,
        output: expect.stringContaining(cause),
      })
  },
)

test.each([
  [200, { status: 'ok' }],
  [404, { status: 'warn', fix: expect.stringContaining('vLLM and llama.cpp have this route') }],
  [501, { status: 'warn', fix: expect.stringMatching(/VLLM_MODEL_ID.*LLAMA_MODEL_ID to a decision model/) }],
])('doctor on a server whose SystemOne answers %i', async (status, finding) => {
  await using server = await startServer(status)
  const findings = await modelFindings(
    { ...modelSettings(), baseUrl: server.baseUrl, isChosenByUser: true },
    homeLayout(tempDir()),
  )
  expect(findings.find(({ name }) => name === 'SystemOne')).toMatchObject(finding)
})
