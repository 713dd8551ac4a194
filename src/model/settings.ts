import { badInput } from '../util/errors.ts'
import { inContainer, variable, wholeNumber } from '../util/variables.ts'

export interface ModelSettings {
  baseUrl: string
  name: string
  systemone: string
  /** The two names as they would be with no variable set. */
  inProject: { name: string; systemone: string }
  /** In tests: the server's name for a model, by the name that the host has for it. */
  namesOnServer?: Record<string, string>
  contextWindow: number
  maxTokens: number
  /** Whether the URL and the window are the user's own. If not, `up` and `dev` find them out. */
  isChosenByUser: boolean
  isWindowSet: boolean
  /** The host asks the server for its length as it runs, and keeps within it. */
  followsServer?: boolean
  /** What the UI calls the model, where that is not its name. */
  label?: string
}

/** What DSH's system prompt and first-party tools take before the user has typed a word. */
const PROMPT_TOKENS = 7168
/** DSH's model client leaves this much of the window unused, and asks for one token if nothing is left. */
const CLIENT_RESERVE = 4096
const SMALLEST_ANSWER = 256
export const DEFAULT_WINDOW = 32768
export const SMALLEST_WINDOW: number = PROMPT_TOKENS + CLIENT_RESERVE + 1024

/** The `model` table of dsh-dev.yml. */
type FromFile = Partial<Pick<ModelSettings, 'baseUrl' | 'name' | 'systemone' | 'contextWindow' | 'maxTokens'>>

export function modelSettings(file: FromFile = {}): ModelSettings {
  const serverLength = wholeNumber('VLLM_MAX_MODEL_LEN', variable('VLLM_MAX_MODEL_LEN'))
  const baseUrl = variable('LLM_BASE_URL') ?? file.baseUrl
  const window =
    wholeNumber('LLM_CONTEXT_WINDOW', variable('LLM_CONTEXT_WINDOW')) ??
    wholeNumber('model.contextWindow', file.contextWindow)
  // The server would refuse a request that is longer than its own limit.
  const contextWindow = window === undefined ? serverLength : Math.min(window, serverLength ?? window)
  const inProject = { name: file.name ?? 'qwen3-4b-instruct', systemone: file.systemone ?? 'qwen3-4b-systemone' }
  const settings = {
    isChosenByUser: baseUrl !== undefined,
    isWindowSet: contextWindow !== undefined,
    baseUrl: normalizeBaseUrl(baseUrl ?? defaultBaseUrl()),
    name: variable('LLM_MODEL') ?? inProject.name,
    systemone: variable('SYSTEMONE_MODEL') ?? inProject.systemone,
    inProject,
    contextWindow: contextWindow ?? DEFAULT_WINDOW,
    maxTokens:
      wholeNumber('LLM_MAX_TOKENS', variable('LLM_MAX_TOKENS')) ??
      wholeNumber('model.maxTokens', file.maxTokens) ??
      4096,
  }
  refuseNoRoom(settings)
  return settings
}

function defaultBaseUrl(): string {
  return inContainer() ? 'http://vllm:8080/v1' : `http://localhost:${variable('VLLM_PORT') ?? 8080}/v1`
}

export function refuseNoRoom({ contextWindow, maxTokens }: ModelSettings): void {
  if (contextWindow < SMALLEST_WINDOW) {
    throw badInput(
      'NO_ROOM_TO_ANSWER',
      `A context window of ${contextWindow} tokens leaves the model no room to answer: DSH's prompt takes about ` +
        `${PROMPT_TOKENS} and it keeps ${CLIENT_RESERVE} spare.`,
      `Set LLM_CONTEXT_WINDOW, and the server's length, to ${SMALLEST_WINDOW} or more.`,
    )
  }
  const most = contextWindow - PROMPT_TOKENS
  if (maxTokens < SMALLEST_ANSWER || maxTokens > most) {
    const fault = maxTokens > most ? "does not fit beside DSH's prompt" : 'leaves the model no room to answer'
    throw badInput(
      'NO_ROOM_TO_ANSWER',
      `An output limit of ${maxTokens} tokens ${fault} in a window of ${contextWindow}.`,
      `Set LLM_MAX_TOKENS between ${SMALLEST_ANSWER} and ${most}.`,
    )
  }
}

/** Takes a server's URL as people type it. A path other than the root is the server's own choice, and stays. */
export function normalizeBaseUrl(typed: string, name = 'LLM_BASE_URL'): string {
  const url = URL.parse(typed.trim())
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw badInput('BAD_URL', `${name} is not an http or https URL.`, 'Write it like http://localhost:8080/v1.')
  }
  if (url.username || url.password || url.search) {
    throw badInput('BAD_URL', `${name} holds a password or a query.`, 'Remove it, and put the key in LOCAL_API_KEY.')
  }
  const path = url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|models)$/, '')
  return url.origin + (path || '/v1')
}
