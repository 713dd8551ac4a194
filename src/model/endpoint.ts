import { basename } from 'node:path'
import type { ListedModel } from '../host/inside/rows/models.ts'
import { redactor } from '../report/redactor.ts'
import { type DevError, codeOf, machineLacks, messageOf } from '../util/errors.ts'
import { stopSignal } from '../util/interrupt.ts'
import type { ToolCall } from './chat.ts'

export interface Endpoint {
  baseUrl: string
  apiKey?: string | undefined
}

export interface ServedModel {
  name: string
  /** Its context length, where the server tells. */
  length: number | undefined
}

function ask(endpoint: Endpoint, path: string, timeoutMs: number, body?: object): Promise<Response> {
  return fetch(endpoint.baseUrl + path, {
    signal: AbortSignal.any([stopSignal(), AbortSignal.timeout(timeoutMs)]),
    headers: { 'content-type': 'application/json', authorization: `Bearer ${endpoint.apiKey ?? 'none'}` },
    ...(body ? { method: 'POST', body: JSON.stringify(body) } : {}),
  }).catch((error: Error) => {
    stopSignal().throwIfAborted()
    const cause =
      error.name === 'TimeoutError'
        ? `no reply in ${timeoutMs / 1000} s`
        : (codeOf(error.cause) ?? messageOf(error.cause ?? error))
    throw machineLacks(
      'MODEL_UNREACHABLE',
      `${endpoint.baseUrl} does not answer (${cause}).`,
      'Start a model server with "dsh-dev up", or correct LLM_BASE_URL.',
    )
  })
}

async function refusal(endpoint: Endpoint, response: Response, nextStep: string): Promise<DevError> {
  if (response.status === 401 || response.status === 403) {
    return machineLacks(
      'MODEL_REFUSES',
      `${endpoint.baseUrl} refuses the key (${response.status}).`,
      'Set LOCAL_API_KEY to the key that it wants.',
    )
  }
  const said = redactor
    .redact(await response.text())
    .replace(/\s+/g, ' ')
    .slice(0, 200)
  return machineLacks(
    'MODEL_REFUSES',
    `${response.url} answers ${response.status}: ${said}`,
    response.status === 503 ? 'If it is loading, wait for it.' : nextStep,
  )
}

/** The models that an OpenAI-compatible server lists. */
export async function listModels(endpoint: Endpoint, timeoutMs = 3000): Promise<ServedModel[]> {
  const response = await ask(endpoint, '/models', timeoutMs)
  const nextStep = endpoint.baseUrl.endsWith('/v1')
    ? "Point LLM_BASE_URL at the server's OpenAI-compatible API."
    : `Try LLM_BASE_URL=${endpoint.baseUrl}/v1.`
  if (!response.ok) throw await refusal(endpoint, response, nextStep)
  const listing = (await response.json().catch(() => undefined)) as { data?: ListedModel[] } | undefined
  if (!Array.isArray(listing?.data))
    throw machineLacks('NOT_A_MODEL_SERVER', `${response.url} answers, but not with a list of models.`, nextStep)
  // llama.cpp lists one model with its other names as aliases; vLLM lists each name.
  return listing.data.flatMap(({ id, aliases = [], max_model_len, context_length, meta }) => {
    return [...new Set([id, ...aliases])].map((name) => ({
      name,
      length: max_model_len ?? meta?.n_ctx ?? context_length,
    }))
  })
}

const TOOL_FLAGS =
  'Start vLLM with --enable-auto-tool-choice --tool-call-parser hermes, or llama.cpp with --jinja, on a model that can call tools.'

/** Asks for one easy tool call, and throws unless it comes back well formed. */
export async function tryToolCall(endpoint: Endpoint, model: string): Promise<void> {
  const parameters = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] }
  const response = await ask(endpoint, '/chat/completions', 240_000, {
    model,
    messages: [{ role: 'user', content: 'What is the weather in Paris? Use the get_weather tool.' }],
    tools: [
      { type: 'function', function: { name: 'get_weather', description: 'Get the weather in a city.', parameters } },
    ],
    max_tokens: 256,
    temperature: 0,
    chat_template_kwargs: { enable_thinking: false },
  })
  if (!response.ok) throw await refusal(endpoint, response, TOOL_FLAGS)
  const answer = (await response.json().catch(() => undefined)) as
    | { choices?: { message?: { content?: string; tool_calls?: ToolCall[] } }[] }
    | undefined
  const message = answer?.choices?.[0]?.message
  const call = message?.tool_calls?.[0]?.function
  if (call?.name === 'get_weather' && hasCity(call.arguments)) return
  const fault = call ? `a malformed call: ${JSON.stringify(call)}` : `text: ${JSON.stringify(message?.content ?? '')}`
  throw machineLacks('NO_TOOL_CALL', `Asked for a tool call, ${model} returned ${fault.slice(0, 160)}`, TOOL_FLAGS)
}

function hasCity(json: string): boolean {
  try {
    return typeof JSON.parse(json).city === 'string'
  } catch {
    return false
  }
}

/** Asks vLLM's decision route one yes-or-no question, and throws unless it gives a probability. */
export async function trySystemOne(endpoint: Endpoint, model: string): Promise<void> {
  const questions = { wet: { type: 'noul', instructions: 'Is the street wet?' } }
  const response = await ask(endpoint, '/systemone', 240_000, { model, state: 'It is raining.', questions })
  const nextStep =
    response.status === 501
      ? 'vLLM serves it only for some models, such as Qwen3. Change VLLM_MODEL_ID.'
      : 'Only vLLM has this route. Plugins that use SYSTEMONE_URL need it.'
  if (!response.ok) throw await refusal(endpoint, response, nextStep)
  const { answers } = ((await response.json().catch(() => undefined)) ?? {}) as {
    answers?: { wet?: { noul?: unknown } }
  }
  if (typeof answers?.wet?.noul !== 'number')
    throw machineLacks('NO_DECISION', `${response.url} answers, but with no decision.`, nextStep)
}

/** The model behind a server's aliases: vLLM lists it as `root`, and llama.cpp tells its file. */
export async function identifyModel({ baseUrl, apiKey }: Endpoint, alias = 'unknown'): Promise<string> {
  // Not through ask(): a recording is saved after Ctrl-C.
  const get = async (
    url: string,
  ): Promise<{ data?: { id: string; root?: string }[]; model_path?: string } | undefined> => {
    const options = { signal: AbortSignal.timeout(5000), headers: { authorization: `Bearer ${apiKey ?? 'none'}` } }
    return fetch(url, options)
      .then((response) => response.json())
      .catch(() => undefined)
  }
  const root = (await get(`${baseUrl}/models`))?.data?.find?.(({ id }) => id === alias)?.root
  const name = root ?? (await get(`${baseUrl.replace(/\/v1$/, '')}/props`))?.model_path ?? alias
  // A path would name the machine that recorded.
  return name.startsWith('/') || name.endsWith('.gguf') ? basename(name) : name
}
