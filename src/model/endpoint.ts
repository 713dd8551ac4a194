import type { IncomingMessage } from 'node:http'
import { basename } from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import type { ListedModel } from '../host/inside/rows/models.ts'
import { redactor } from '../report/redactor.ts'
import { type DevError, machineLacks, unlessBroken } from '../util/errors.ts'
import { stopSignal } from '../util/interrupt.ts'
import type { ToolCall } from './chat.ts'
import { type Dialect, VLLM_DIALECT } from './dialect.ts'
import { causeOf, requestModel } from './request.ts'
import { retryWhileBusy } from './retry.ts'

export interface Endpoint {
  baseUrl: string
  apiKey?: string | undefined
}

export interface ServedModel {
  name: string
  /** Its context length, where the server tells. */
  length: number | undefined
}

interface Answer {
  url: string
  status: number
  text: string
  /** Undefined if the text is no JSON. */
  json: unknown
}

async function fetchAnswer(
  url: string,
  apiKey: string | undefined,
  signal: AbortSignal,
  body?: object,
): Promise<Answer> {
  const send = (): Promise<IncomingMessage> => requestModel(url, { apiKey: apiKey ?? 'none', body, signal })
  // A GET is a quick look at whether the server is there, so it does not wait for one that is loading.
  const answer = await (body ? retryWhileBusy(send, signal) : send())
  const text = await readAll(answer)
  return { url, status: answer.statusCode ?? 502, text, json: unlessBroken(() => JSON.parse(text)) }
}

function ask({ baseUrl, apiKey }: Endpoint, path: string, timeoutMs: number, body?: object): Promise<Answer> {
  const timeout = AbortSignal.timeout(timeoutMs)
  return fetchAnswer(baseUrl + path, apiKey, AbortSignal.any([stopSignal(), timeout]), body).catch((error: unknown) => {
    stopSignal().throwIfAborted()
    const cause = timeout.aborted ? `no reply in ${timeoutMs / 1000} s` : causeOf(error)
    throw machineLacks(
      'MODEL_UNREACHABLE',
      `${baseUrl} does not answer (${cause}).`,
      'Start a model server with "dsh-dev up", or correct LLM_BASE_URL.',
    )
  })
}

/** For a route that only some servers have. It works after Ctrl-C too, which is when a recording is saved. */
async function askIfServed<Body>(url: string, apiKey: string | undefined): Promise<Body | undefined> {
  const answer = await fetchAnswer(url, apiKey, AbortSignal.timeout(5000)).catch(() => undefined)
  return answer?.json as Body | undefined
}

function refusal(endpoint: Endpoint, { url, status, text }: Answer, nextStep: string): DevError {
  if (status === 401 || status === 403) {
    return machineLacks(
      'MODEL_REFUSES',
      `${endpoint.baseUrl} refuses the key (${status}).`,
      'Set LOCAL_API_KEY to the key that it wants.',
    )
  }
  const said = redactor.redact(text).replace(/\s+/g, ' ').slice(0, 200)
  const byStatus: Record<number, string> = {
    429: "Wait, or raise the key's rate limit or quota.",
    503: 'If it is loading, wait for it.',
  }
  return machineLacks('MODEL_REFUSES', `${url} answers ${status}: ${said}`, byStatus[status] ?? nextStep)
}

/** The models that an OpenAI-compatible server lists. */
export async function listModels(endpoint: Endpoint, timeoutMs = 3000): Promise<ServedModel[]> {
  const answer = await ask(endpoint, '/models', timeoutMs)
  const nextStep = endpoint.baseUrl.endsWith('/v1')
    ? "Point LLM_BASE_URL at the server's OpenAI-compatible API."
    : `Try LLM_BASE_URL=${endpoint.baseUrl}/v1.`
  if (answer.status !== 200) throw refusal(endpoint, answer, nextStep)
  // Together gives the bare list.
  const listing = (answer.json as { data?: unknown } | undefined)?.data ?? answer.json
  if (!Array.isArray(listing))
    throw machineLacks('NOT_A_MODEL_SERVER', `${answer.url} answers, but not with a list of models.`, nextStep)
  // llama.cpp lists one model with its other names as aliases; vLLM lists each name.
  return listing.flatMap(({ id, aliases = [], max_model_len, context_length, meta }: ListedModel) => {
    return [...new Set([id, ...aliases])].map((name) => ({
      name,
      length: max_model_len ?? meta?.n_ctx ?? context_length,
    }))
  })
}

const TOOL_FLAGS =
  'Start vLLM with --enable-auto-tool-choice --tool-call-parser hermes, or llama.cpp with --jinja, on a model that can call tools.'

const UNKNOWN_PROVIDER =
  "DSH does not know this provider, so it is asked as vLLM is. Set LLM_BASE_URL to a provider's own API, or have the gateway drop chat_template_kwargs."

/** Asks for one easy tool call in the way that DSH would, and throws unless it comes back well formed. */
export async function tryToolCall(endpoint: Endpoint, model: string, dialect: Dialect): Promise<void> {
  const parameters = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] }
  const request = await dialect.translate({
    model,
    messages: [{ role: 'user', content: 'What is the weather in Paris? Use the get_weather tool.' }],
    tools: [
      { type: 'function', function: { name: 'get_weather', description: 'Get the weather in a city.', parameters } },
    ],
    // Some models think first, whatever they are told.
    max_tokens: 1024,
    chat_template_kwargs: { enable_thinking: false },
    // Providers refuse it for some models.
    ...(dialect === VLLM_DIALECT && { temperature: 0 }),
  })
  const answer = await ask(endpoint, '/chat/completions', 240_000, request)
  const nextStep = dialect === VLLM_DIALECT ? TOOL_FLAGS : 'Set LLM_MODEL to a model that can call tools.'
  if (answer.status !== 200)
    throw refusal(endpoint, answer, answer.text.includes('chat_template_kwargs') ? UNKNOWN_PROVIDER : nextStep)
  const { choices } = (answer.json ?? {}) as { choices?: { message?: { content?: string; tool_calls?: ToolCall[] } }[] }
  const message = choices?.[0]?.message
  const call = message?.tool_calls?.[0]?.function
  if (call?.name === 'get_weather' && hasCity(call.arguments)) return
  const fault = call ? `a malformed call: ${JSON.stringify(call)}` : `text: ${JSON.stringify(message?.content ?? '')}`
  throw machineLacks('NO_TOOL_CALL', `Asked for a tool call, ${model} returned ${fault.slice(0, 160)}`, nextStep)
}

function hasCity(json: string): boolean {
  try {
    return typeof JSON.parse(json).city === 'string'
  } catch {
    return false
  }
}

/** Asks the decision route one yes-or-no question, and throws unless it gives a probability. */
export async function trySystemOne(endpoint: Endpoint, model: string): Promise<void> {
  const questions = { wet: { type: 'noul', instructions: 'Is the street wet?' } }
  const answer = await ask(endpoint, '/systemone', 240_000, { model, state: 'It is raining.', questions })
  const nextStep =
    answer.status === 501
      ? 'Only some models have it. On vLLM, set VLLM_MODEL_ID to one such as Qwen3. On llama.cpp, set LLAMA_MODEL_ID to a decision model that also chats, which Qwen3 is not.'
      : 'vLLM and llama.cpp have this route. Only plugins that use SYSTEMONE_URL need it.'
  if (answer.status !== 200) throw refusal(endpoint, answer, nextStep)
  const { answers } = (answer.json ?? {}) as { answers?: { wet?: { noul?: unknown } } }
  if (typeof answers?.wet?.noul !== 'number')
    throw machineLacks('NO_DECISION', `${answer.url} answers, but with no decision.`, nextStep)
}

/** Ollama lists no length with its models. It tells only that of a model which it has loaded. */
export async function ollamaLength({ baseUrl, apiKey }: Endpoint, model: string): Promise<number | undefined> {
  type Loaded = { models?: { name: string; context_length?: number }[] }
  const loaded = await askIfServed<Loaded>(`${serverRoot(baseUrl)}/api/ps`, apiKey)
  return loaded?.models?.find?.(({ name }) => [model, `${model}:latest`].includes(name))?.context_length || undefined
}

export function serverRoot(baseUrl: string): string {
  return baseUrl.replace(/\/v1$/, '')
}

/** The model behind a server's aliases: vLLM lists it as `root`, and llama.cpp tells its file. */
export async function identifyModel({ baseUrl, apiKey }: Endpoint, alias = 'unknown'): Promise<string> {
  const listing = await askIfServed<{ data?: { id: string; root?: string }[] }>(`${baseUrl}/models`, apiKey)
  const name =
    listing?.data?.find?.(({ id }) => id === alias)?.root ??
    (await askIfServed<{ model_path?: string }>(`${serverRoot(baseUrl)}/props`, apiKey))?.model_path ??
    alias
  // A path would name the machine that recorded.
  return name.startsWith('/') || name.endsWith('.gguf') ? basename(name) : name
}
