import { isDeepStrictEqual } from 'node:util'
import type { Host } from '../host/host.ts'
import type { ChatRequest } from './chat.ts'
import { type PiAi, type PiModel, loadPiAi } from './pi-ai.ts'

/** How a server wants to be asked. */
export interface Dialect {
  /** These two are settings of a provider in DSH. Without the second, DSH says nothing about thinking. */
  compat: Record<string, unknown>
  reasoningEfforts: { off: string | null; high: string } | undefined
  /** Rewrites a request that was made in VLLM_DIALECT. */
  translate(body: ChatRequest): Promise<ChatRequest>
}

/** Every server takes the system role, and none needs the other two. */
const PLAIN = { supportsDeveloperRole: false, supportsStore: false, supportsStrictMode: false }

/**
 * For vLLM, llama.cpp and any server that the host does not know. DSH also uses it with our own servers on loopback, so
 * a tape has this form whichever provider it came from.
 */
export const VLLM_DIALECT: Dialect = {
  compat: {
    ...PLAIN,
    supportsReasoningEffort: false,
    maxTokensField: 'max_tokens',
    thinkingFormat: 'qwen-chat-template',
  },
  // Naming the levels is what makes DSH send enable_thinking: false. Left alone, Qwen3 thinks on every step.
  reasoningEfforts: { off: null, high: 'high' },
  translate: async (body) => body,
}

/** The catalogue's settings for thinking and the output limit. DSH refuses some of its others in a provider's config. */
const COPIED_SETTINGS = [
  'thinkingFormat',
  'chatTemplateKwargs',
  'chatTemplateArgs',
  'supportsReasoningEffort',
  'requiresReasoningContentOnAssistantMessages',
  'maxTokensField',
]

/** The dialect that the host's catalogue gives for that provider and model. */
export async function dialectOf(host: Host, { baseUrl, name }: { baseUrl: string; name: string }): Promise<Dialect> {
  const { protocol, origin } = new URL(baseUrl)
  // No provider is on plain HTTP, so a local server does not wait for the catalogue to load.
  if (protocol !== 'https:') return VLLM_DIALECT
  // A host that keeps its packages in an archive cannot be asked.
  const piAi = await loadPiAi(host).catch(() => undefined)
  const ofProvider = piAi?.catalogue.filter((model) => URL.parse(model.baseUrl)?.origin === origin) ?? []
  if (!piAi || ofProvider.length === 0) return VLLM_DIALECT

  const listed = ofProvider.find(({ id }) => id === name)
  const { compat, reasoningEfforts } = settingsFor(listed ? [listed] : ofProvider)
  const model: PiModel = {
    id: name,
    api: 'openai-completions',
    baseUrl,
    reasoning: reasoningEfforts !== undefined,
    thinkingLevelMap: { ...reasoningEfforts, off: reasoningEfforts?.off ?? undefined },
    compat,
  }
  return { compat, reasoningEfforts, translate: (body) => translate(body, piAi, model) }
}

/** What holds for all of those models. One that is newer than the catalogue gets what its provider's others share. */
function settingsFor(models: PiModel[]): Omit<Dialect, 'translate'> {
  const shared = <Value>(of: (model: PiModel) => Value): Value | undefined => {
    const [first, ...others] = models.map(of)
    return others.every((other) => isDeepStrictEqual(other, first)) ? first : undefined
  }
  const copied = COPIED_SETTINGS.map((key) => [key, shared((model) => compatOf(model)[key])])
  const compat = { ...PLAIN, ...Object.fromEntries(copied.filter(([, value]) => value !== undefined)) }
  // A model that cannot stop thinking refuses a request to stop.
  const offSwitch = shared(({ api, reasoning, thinkingLevelMap: { off } = {}, compat: { thinkingFormat } = {} }) =>
    api === 'openai-completions' && reasoning && off !== null ? { off, thinkingFormat } : undefined,
  )
  const high = shared((model) => model.thinkingLevelMap?.high) ?? 'high'
  return { compat, reasoningEfforts: offSwitch && { off: offSwitch.off ?? null, high } }
}

/** The catalogue reaches some providers by another API, and says nothing of their chat completions. */
function compatOf({ api, compat = {} }: PiModel): Record<string, unknown> {
  if (api === 'openai-completions') return compat
  return { maxTokensField: api.startsWith('openai-') ? 'max_completion_tokens' : 'max_tokens' }
}

/** Has pi-ai write the fields for thinking and for the output limit, as it does when DSH asks the provider directly. */
async function translate(body: ChatRequest, piAi: PiAi, model: PiModel): Promise<ChatRequest> {
  const { chat_template_kwargs: template, max_tokens: maxTokens, ...rest } = body
  // DSH always sends it. Any other request is a plugin's own.
  if (template === undefined) return body
  const isThinking = (template as { enable_thinking?: boolean } | null)?.enable_thinking === true
  const {
    stream: _stream,
    stream_options: _options,
    ...fields
  } = await piAi.bodyFor(model, {
    reasoning: isThinking ? 'high' : undefined,
    maxTokens: maxTokens as number | undefined,
  })
  const needsReasoning = model.reasoning && model.compat?.requiresReasoningContentOnAssistantMessages
  const messages = body.messages.map((message) =>
    needsReasoning && message.role === 'assistant' ? { reasoning_content: '', ...message } : message,
  )
  return { ...fields, ...rest, messages }
}
