import { join } from 'node:path'
import { expect, test } from 'vitest'
import { describeProfile } from '../../src/home/description.ts'
import { lockedVersions } from '../../src/host/acquire/locks.ts'
import { VLLM_DIALECT, dialectOf } from '../../src/model/dialect.ts'
import { tryToolCall } from '../../src/model/endpoint.ts'
import { loadPiAi } from '../../src/model/pi-ai.ts'
import { modelSettings } from '../../src/model/settings.ts'
import { writeTape } from '../../src/model/tape/file.ts'
import { tapeFolder } from '../../src/model/tape/folder.ts'
import { withProjectsModelNames } from '../../src/model/tape/model-names.ts'
import { sendJson } from '../../src/util/http.ts'
import { said, user } from '../support/chat.ts'
import { tempDir } from '../support/machine.ts'
import { cachedHost, startRecorder, startUpstream } from '../support/upstream.ts'

// A provider's address is only looked up in the host's catalogue. Every request goes to a stand-in on loopback.
const DEEPSEEK = 'https://api.deepseek.com/v1'
const GROQ = 'https://api.groq.com/openai/v1'
const OPENROUTER = 'https://openrouter.ai/api/v1'

const QWEN_OFF = { chat_template_kwargs: { enable_thinking: false, preserve_thinking: true } }
const FROM_DSH = { model: 'm', messages: [user('Hello.')], max_tokens: 4096, ...QWEN_OFF }
const DEEPSEEK_OFF = { max_tokens: 4096, thinking: { type: 'disabled' } }

test.each([
  [DEEPSEEK, 'deepseek-flash', DEEPSEEK_OFF],
  [DEEPSEEK, 'newer-than-the-catalogue', DEEPSEEK_OFF],
  [GROQ, 'llama-3.3-70b-versatile', { max_completion_tokens: 4096 }],
  [GROQ, 'qwen/qwen3.8-27b', { max_completion_tokens: 4096, reasoning_effort: 'none' }],
  ['https://api.cerebras.ai/v1', 'gpt-oss-120b', { max_completion_tokens: 4096 }],
  ['https://api.fireworks.ai/inference/v1', 'newer-than-the-catalogue', { max_completion_tokens: 4096 }],
  [OPENROUTER, 'deepseek/deepseek-v4-pro', { max_completion_tokens: 4096, reasoning: { effort: 'none' } }],
  [OPENROUTER, 'openai/gpt-oss-120b', { max_completion_tokens: 4096 }],
  [OPENROUTER, 'newer-than-the-catalogue', { max_completion_tokens: 4096 }],
  ['https://api.openai.com/v1', 'gpt-5', { max_completion_tokens: 4096 }],
  ['https://api.mistral.ai/v1', 'mistral-large-latest', { max_tokens: 4096 }],
  ['https://vllm.invalid/v1', 'deepseek-flash', { max_tokens: 4096, ...QWEN_OFF }],
  ['http://localhost:8080/v1', 'qwen3-4b-instruct', { max_tokens: 4096, ...QWEN_OFF }],
])('%s is asked for %s with %j, and the tape does not show it', async (baseUrl, name, fields) => {
  const standIn = await startUpstream((response) => sendJson(response, 200, said('Hi.')))
  const dialect = await dialectOf(await cachedHost(), { baseUrl, name })
  const { recorder, post } = await startRecorder({ baseUrl: standIn.baseUrl, dialect, names: { m: name } })
  await post(FROM_DSH)
  expect(standIn.posted).toEqual([{ model: name, messages: FROM_DSH.messages, ...fields }])
  expect(recorder.exchanges[0].request).toEqual({ model: 'm', messages: FROM_DSH.messages, ...QWEN_OFF })
})

test.each(lockedVersions())('the client of DSH %s writes a body without sending it', async (version) => {
  const { baseUrl, posted } = await startUpstream((response) => sendJson(response, 400, {}))
  const { bodyFor } = await loadPiAi(await cachedHost(version))
  const body = await bodyFor({ id: 'm', api: 'openai-completions', baseUrl, reasoning: false }, {})
  expect([body.model, posted]).toEqual(['m', []])
})

test('a profile has the settings of its dialect', async () => {
  const model = { ...modelSettings(), baseUrl: GROQ, name: 'qwen/qwen3.8-27b', followsServer: true }
  const { local } = describeProfile({ model }, [], await dialectOf(await cachedHost(), model)).providers
  expect([local.compat.thinkingFormat, local.followsServer, local.models[0].reasoningEfforts]).toEqual([
    undefined,
    undefined,
    { off: 'none', high: 'high' },
  ])
})

test.each(lockedVersions())('on DSH %s, DeepSeek thinks only when asked to', async (version) => {
  const { translate } = await dialectOf(await cachedHost(version), { baseUrl: DEEPSEEK, name: 'deepseek-v4-pro' })
  expect(await translate(FROM_DSH)).toMatchObject({ thinking: { type: 'disabled' } })
  const messages = [{ role: 'assistant', content: 'Hi.' }]
  expect(await translate({ ...FROM_DSH, messages, chat_template_kwargs: { enable_thinking: true } })).toMatchObject({
    thinking: { type: 'enabled' },
    messages: [{ content: 'Hi.', reasoning_content: '' }],
  })
})

test("doctor's tool call passes on a provider that refuses vLLM's field", async () => {
  const message = { tool_calls: [{ function: { name: 'get_weather', arguments: '{"city":"Paris"}' } }] }
  const standIn = await startUpstream((response, body) =>
    body.chat_template_kwargs
      ? sendJson(response, 400, { error: { message: "property 'chat_template_kwargs' is unsupported" } })
      : sendJson(response, 200, { choices: [{ message }] }),
  )
  await expect(tryToolCall(standIn, 'm', VLLM_DIALECT)).rejects.toThrow('answers 400')
  await tryToolCall(standIn, 'm', await dialectOf(await cachedHost(), { baseUrl: GROQ, name: 'm' }))
  expect(standIn.posted).toHaveLength(2)
})

test('tapes that hold the name in LLM_MODEL keep it; one whose replies alone name it does not count', async () => {
  const host = await cachedHost()
  const nameInHost = async (model) => {
    const plugin = { dir: tempDir() }
    const exchanges = [{ request: { model, messages: [] }, reply: { ...said('Hi.'), model: 'theirs' } }]
    await writeTape(join(tapeFolder(plugin.dir, host), 'a.yml'), { recordedFrom: 'theirs', exchanges })
    const settings = { model: { ...modelSettings({ name: 'ours' }), name: 'theirs' } }
    return withProjectsModelNames({ plugin, host, settings }).settings.model.name
  }
  expect([await nameInHost('theirs'), await nameInHost('ours')]).toEqual(['theirs', 'ours'])
})
