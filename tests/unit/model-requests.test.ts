import dns from 'node:dns'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { cutPromptError } from '../../src/model/cut-prompt.ts'
import { VLLM_DIALECT } from '../../src/model/dialect.ts'
import { identifyModel, listModels, tryToolCall } from '../../src/model/endpoint.ts'
import { retryWhileBusy } from '../../src/model/retry.ts'
import { sendJson } from '../../src/util/http.ts'
import { said, tool, user } from '../support/chat.ts'
import { startModel } from '../support/model.ts'
import { startRecorder, startUpstream } from '../support/upstream.ts'

const HELLO = { model: 'm', messages: [user('Hello.')] }
const busy = (response, status, wait) => response.writeHead(status, { 'retry-after': wait }).end('Slow down.')
const answerAnything = (response, body) =>
  sendJson(response, 200, body ? said('Hi.') : { data: [{ id: 'm', root: 'real' }] })

describe('a busy server', () => {
  test.each([429, 503])('is asked again after a %i, which neither the client nor the tape sees', async (status) => {
    const times = []
    const { baseUrl } = await startUpstream((response, body) =>
      times.push(performance.now()) === 1 ? busy(response, status, '0.2') : answerAnything(response, body),
    )
    const { recorder, post } = await startRecorder({ baseUrl })
    expect(await post(HELLO)).toMatchObject({ status: 200 })
    expect(times[1] - times[0]).toBeGreaterThan(190)
    expect(recorder).toMatchObject({
      exchanges: [{ reply: said('Hi.') }],
      serverFaults: [],
      failures: [],
      waitedMs: 200,
    })
  })

  test.each([
    ['stays busy', '0', 7],
    ['asks for an hour', '3600', 1],
  ])('that %s fails the recording, and is not waited for a second time', async (_name, wait, tries) => {
    const { baseUrl, posted } = await startUpstream((response) => busy(response, 429, wait))
    const { recorder, post } = await startRecorder({ baseUrl })
    expect([(await post(HELLO)).status, posted.length]).toEqual([429, tries])
    expect([(await post(HELLO)).status, posted.length]).toEqual([429, tries + 1])
    expect(recorder.serverFaults[0]).toContain('answered 429: "Slow down."')
  })

  test('fails the recording if the client stops waiting', async () => {
    const { baseUrl } = await startUpstream((response) => busy(response, 429, '60'))
    const { recorder, post } = await startRecorder({ baseUrl })
    const client = new AbortController()
    const posting = post(HELLO, { signal: client.signal }).catch(() => {})
    await expect.poll(() => recorder.waitedMs).toBe(60_000)
    client.abort()
    await Promise.all([posting, recorder.idle()])
    expect(recorder.serverFaults).toEqual([expect.stringContaining('still busy')])
  })

  test.each([
    ['seconds', () => '7', 7000],
    ['a date', () => new Date(Date.now() + 30_500).toUTCString(), 30_000],
    ['a date in the past', () => new Date(0).toUTCString(), 0],
    ['nonsense', () => 'soon', 1000],
    ['missing', () => undefined, 1000],
  ])('whose Retry-After is %s', async (_name, header, ms) => {
    const onWait = vi.fn<(ms: number) => void>()
    const send = async () => ({ statusCode: 429, headers: { 'retry-after': header() }, destroy() {} })
    await expect(retryWhileBusy(send, AbortSignal.abort(), onWait)).rejects.toThrow('aborted')
    expect(Math.abs(onWait.mock.calls[0][0] - ms)).toBeLessThan(600)
  })

  test("passes doctor's tool call", async () => {
    const message = { tool_calls: [{ function: { name: 'get_weather', arguments: '{"city":"Paris"}' } }] }
    const { baseUrl, posted } = await startUpstream((response) =>
      posted.length === 1 ? busy(response, 429, '0') : sendJson(response, 200, { choices: [{ message }] }),
    )
    await tryToolCall({ baseUrl }, 'm', VLLM_DIALECT)
    expect(posted).toHaveLength(2)
  })
})

describe('a proxy', () => {
  beforeEach(() => {
    for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined)
    // Every name leads to loopback, so a request that wrongly skips the proxy stays on this machine.
    vi.spyOn(dns, 'lookup').mockImplementation((_name, { all }, done) =>
      process.nextTick(() => (all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : done(null, '127.0.0.1', 4))),
    )
  })
  afterEach(() => {
    vi.unstubAllEnvs()
    vi.restoreAllMocks()
  })

  test.each([
    ['api.model.invalid', '', true],
    ['api.model.invalid', 'other.invalid', true],
    ['api.model.invalid', 'other.invalid, model.invalid', false],
    ['api.model.invalid', '*', false],
    ['localhost', '', false],
    ['127.0.0.1', '', false],
  ])('for %s with NO_PROXY="%s" is used: %s', async (name, NO_PROXY, isUsed) => {
    const asked = []
    const serverCalled = (who) =>
      startUpstream((response, body) => {
        asked.push(who)
        answerAnything(response, body)
      })
    const baseUrl = `http://${name}:${(await serverCalled('model')).port}/v1`
    vi.stubEnv('HTTP_PROXY', (await serverCalled('proxy')).origin)
    vi.stubEnv('NO_PROXY', NO_PROXY)
    await (await startRecorder({ baseUrl })).post(HELLO)
    await listModels({ baseUrl })
    expect(await identifyModel({ baseUrl }, 'm')).toBe('real')
    expect(asked).toEqual(Array(3).fill(isUsed ? 'proxy' : 'model'))
  })

  test('for HTTPS is asked for a tunnel, and its refusal is named without its password', async () => {
    const { server, port } = await startUpstream(answerAnything)
    const tunnels = []
    server.on('connect', ({ url, headers }, socket) => {
      tunnels.push([url, headers['proxy-authorization'], headers.authorization])
      socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n')
    })
    vi.stubEnv('HTTPS_PROXY', `http://me:hunter22@127.0.0.1:${port}`)
    const endpoint = { baseUrl: `https://model.invalid:${port}/v1`, apiKey: 'sk-secret' }
    const { recorder, post } = await startRecorder(endpoint)
    await post(HELLO)
    expect(recorder.failures).toEqual([`${endpoint.baseUrl} failed: the proxy of HTTPS_PROXY answers 407`])
    expect(tunnels).toEqual([[`model.invalid:${port}`, `Basic ${btoa('me:hunter22')}`, undefined]])

    vi.stubEnv('HTTPS_PROXY', 'http://me:hunter22@')
    await expect(listModels(endpoint)).rejects.toThrow(/answer \(HTTPS_PROXY or HTTP_PROXY is not a URL\)\.$/)
  })
})

test('a redirect is followed, but the key does not go to another origin; a bare list of models is a list', async () => {
  const keys = []
  const moved = await startUpstream((response, _body, { headers }) => {
    keys.push(headers.authorization)
    sendJson(response, 200, [{ id: 'm', context_length: 8 }])
  })
  const { baseUrl } = await startUpstream((response, _body, { url, headers }) => {
    keys.push(headers.authorization)
    response.writeHead(308, { location: url === '/new' ? moved.origin : '/new' }).end()
  })
  expect(await listModels({ baseUrl, apiKey: 'k' })).toEqual([{ name: 'm', length: 8 }])
  expect(keys).toEqual(['Bearer k', 'Bearer k', undefined])
})

describe('a cut prompt', () => {
  const long = { model: 'm', messages: [user('word '.repeat(3000))], tools: [tool('word '.repeat(2000))] }

  test.each([
    [{ prompt_tokens: 4096 }, true],
    [{ prompt_tokens: 4096, prompt_tokens_details: { cached_tokens: 4000 } }, true],
    [{ prompt_tokens: 5100 }, false],
    [{ prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 5000 } }, false],
    [{ prompt_tokens: 0 }, false],
    [undefined, false],
  ])('shows in the usage %j: %s', (usage, isCut) => {
    expect(cutPromptError(long, usage, 32768)?.code).toBe(isCut ? 'PROMPT_CUT' : undefined)
  })

  test('is not inferred from what takes few tokens for its size', () => {
    const image = { type: 'image_url', image_url: { url: `data:image/png;base64,${'a+b/'.repeat(9000)}` } }
    const thought = { role: 'assistant', content: `<think>${'hm '.repeat(9000)}</think>` }
    const messages = [user([image]), thought, user(`${' '.repeat(9000)}${'-'.repeat(9000)}`)]
    expect(cutPromptError({ messages }, { prompt_tokens: 900 }, 32768)).toBeUndefined()
  })

  test('fails a recording with its cause and next step, but never one from the scripted model', async () => {
    const { baseUrl } = await startUpstream((response) =>
      sendJson(response, 200, { ...said('Hi.'), usage: { prompt_tokens: 4096 } }),
    )
    const cut = await startRecorder({ baseUrl, contextWindow: 16384 })
    await cut.post(long)
    expect(cut.recorder.failures).toEqual([
      expect.stringMatching(/read 4096 tokens of at least 5001\..*OLLAMA_CONTEXT_LENGTH=16384/),
    ])
    const whole = await startRecorder(await startModel(() => 'Hi.'))
    await whole.post({ model: 'm', messages: [user('1,'.repeat(9000))] })
    expect(whole.recorder.failures).toEqual([])
  })
})

test("the server gets its own name for a model, on every route, and the tape keeps the client's", async () => {
  const { baseUrl, posted } = await startUpstream(answerAnything)
  const { recorder, post } = await startRecorder({ baseUrl, names: { m: 'theirs' } })
  await post(HELLO)
  await post({ model: 'm' }, { path: '/systemone' })
  await post({ model: 'constructor' }, { path: '/embeddings' })
  expect(posted.map(({ model }) => model)).toEqual(['theirs', 'theirs', 'constructor'])
  expect(JSON.stringify(recorder.exchanges)).not.toContain('theirs')
})
