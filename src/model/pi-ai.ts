import { realpathSync } from 'node:fs'
import { findPackageJSON } from 'node:module'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { hostModules } from '../host/adapter/survey.ts'
import type { Host } from '../host/host.ts'

export interface PiModel {
  id: string
  api: string
  baseUrl: string
  reasoning: boolean
  /** What the provider calls each level of thinking. `null` marks one that the model does not have. */
  thinkingLevelMap?: Record<string, string | null | undefined> | undefined
  compat?: Record<string, unknown> | undefined
}

export interface PiOptions {
  reasoning: string | undefined
  maxTokens: number | undefined
}

/** What pi-ai, the host's model client, knows of providers. */
export interface PiAi {
  catalogue: PiModel[]
  /** The body that it would post for an empty conversation. Nothing is sent. */
  bodyFor(model: PiModel, options: PiOptions): Promise<Record<string, unknown>>
}

/** What it needs of any model, though none of it decides a field of the body. */
const MODEL_DEFAULTS = { provider: 'local', input: ['text'], contextWindow: 2 ** 30, maxTokens: 4096, cost: {} }

/** The URL of one of pi-ai's modules in that host, such as `providers/all`. */
export function piAiModule(host: Host, name: string): string {
  const user = realpathSync(join(hostModules(host), '@deepseek-ai/dsh-llm-pi-ai/package.json'))
  const manifest = findPackageJSON('@earendil-works/pi-ai', user) ?? ''
  return pathToFileURL(join(dirname(manifest), `dist/${name}.js`)).href
}

export async function loadPiAi(host: Host): Promise<PiAi> {
  const { builtinProviders } = await import(piAiModule(host, 'providers/all'))
  const { streamSimple } = await import(piAiModule(host, 'api/openai-completions'))
  return {
    catalogue: builtinProviders().flatMap((provider: { getModels(): PiModel[] }) => provider.getModels()),
    async bodyFor(model, options) {
      let body: Record<string, unknown> | undefined
      const onPayload = (built: Record<string, unknown>): void => {
        body = built
      }
      const unsent = { ...options, apiKey: 'none', signal: AbortSignal.abort(), onPayload }
      const { errorMessage } = await streamSimple({ ...MODEL_DEFAULTS, ...model }, { messages: [] }, unsent).result()
      if (!body) throw new Error(`the host's model client made no request: ${errorMessage}`)
      return body
    },
  }
}
