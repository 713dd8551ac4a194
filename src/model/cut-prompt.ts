import { type DevError, machineLacks } from '../util/errors.ts'
import { type ChatRequest, textOf } from './chat.ts'

/** A word, or the punctuation that ends one. Tokenizers split at both, so each takes a token or more. */
const PIECE = /[\p{L}\p{M}\p{N}']+|[.,:;](?=\s)/gu

interface Usage {
  prompt_tokens?: number
  prompt_tokens_details?: { cached_tokens?: number } | null
}

/** No model reads this request in fewer tokens. Earlier replies do not count: a template may leave out their thinking. */
export function leastTokens({ messages, tools = [] }: ChatRequest): number {
  const texts = [
    ...messages.filter(({ role }) => role !== 'assistant').map(textOf),
    ...(tools ?? []).flatMap((tool) => stringsIn(tool.function)),
  ]
  return texts.join('\n').match(PIECE)?.length ?? 0
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : []
}

/** An error if the usage shows that the server dropped part of the prompt, as Ollama does without a word. */
export function cutPromptError(request: ChatRequest, usage: unknown, window: number): DevError | undefined {
  const { prompt_tokens: counted, prompt_tokens_details: details } = (usage ?? {}) as Usage
  if (!counted) return undefined
  const cached = details?.cached_tokens ?? 0
  // Some servers leave what they had cached out of the count.
  const read = cached > counted ? cached + counted : counted
  const least = leastTokens(request)
  if (read >= least) return undefined
  return machineLacks(
    'PROMPT_CUT',
    `The model server cut the prompt: it read ${read} tokens of at least ${least}.`,
    longerContext(window),
  )
}

export function longerContext(window: number): string {
  return `Restart the server with a context length of ${window} or more. For Ollama, set OLLAMA_CONTEXT_LENGTH=${window}.`
}
