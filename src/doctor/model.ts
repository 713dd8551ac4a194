import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { installedModel } from '../home/installed.ts'
import type { HomeLayout } from '../home/layout.ts'
import type { Host } from '../host/host.ts'
import { longerContext } from '../model/cut-prompt.ts'
import { VLLM_DIALECT, dialectOf } from '../model/dialect.ts'
import { seenFromDockerHost } from '../model/docker-host.ts'
import {
  type Endpoint,
  type ServedModel,
  listModels,
  ollamaLength,
  trySystemOne,
  tryToolCall,
} from '../model/endpoint.ts'
import { type ModelSettings, SMALLEST_WINDOW } from '../model/settings.ts'
import { secretsIn } from '../util/secrets.ts'
import { type Finding, examine, fromError } from '../report/finding.ts'
import { redactor } from '../report/redactor.ts'
import { failed, unlessBroken } from '../util/errors.ts'
import { readText } from '../util/files.ts'
import { variable } from '../util/variables.ts'
import { parseYaml } from '../util/yaml.ts'

const NEED_SERVER = ['Model name', 'Model length', 'Tool calls', 'SystemOne']

export async function modelFindings(fromSettings: ModelSettings, layout: HomeLayout, host?: Host): Promise<Finding[]> {
  // With no URL given, the server that matters is the one that the home was installed with.
  const model = (fromSettings.isChosenByUser ? undefined : unlessBroken(() => installedModel(layout))) ?? fromSettings
  const endpoint: Endpoint = {
    baseUrl: seenFromDockerHost(model.baseUrl),
    apiKey: variable('LOCAL_API_KEY') ?? unlessBroken(() => storedKey(layout)),
  }
  redactor.learn(secretsIn(endpoint))
  let served: ServedModel[]
  try {
    served = await listModels(endpoint, 5000)
  } catch (error) {
    return [
      fromError('Model server', error),
      ...NEED_SERVER.map((name): Finding => ({ name, status: 'skipped', detail: 'There is no server to ask.' })),
    ]
  }
  const toolCalls = await examine('Tool calls', async () => {
    await tryToolCall(endpoint, model.name, host ? await dialectOf(host, model) : VLLM_DIALECT)
    return 'well formed'
  })
  // After that call, Ollama has the model loaded.
  const length = served.find(({ name }) => name === model.name)?.length ?? (await ollamaLength(endpoint, model.name))
  return [
    { name: 'Model server', status: 'ok', detail: `${endpoint.baseUrl} answers` },
    await examine('Model name', () => listed(served, model.name, 'LLM_MODEL')),
    await examine('Second model name', () => listed(served, model.systemone, 'SYSTEMONE_MODEL'), 'warn'),
    length === undefined
      ? {
          name: 'Model length',
          status: 'skipped',
          detail: `The server does not tell. DSH assumes ${model.contextWindow} tokens.`,
        }
      : await examine('Model length', () => fits(length, model.contextWindow)),
    toolCalls,
    await examine(
      'SystemOne',
      async () => {
        await trySystemOne(endpoint, model.systemone)
        return `${endpoint.baseUrl}/systemone decides`
      },
      'warn',
    ),
  ]
}

function storedKey({ home, credentials: path }: HomeLayout): string | undefined {
  const stored = parseYaml(readText(path) ?? '', path) as {
    LOCAL_API_KEY?: string
    refs?: Record<string, string>
  } | null
  return (
    stored?.refs?.LOCAL_API_KEY ?? stored?.LOCAL_API_KEY ?? parseEnv(readText(join(home, '.env')) ?? '').LOCAL_API_KEY
  )
}

function listed(served: ServedModel[], name: string, setting: string): string {
  const names = served.map((model) => model.name)
  if (names.includes(name)) return `${name} is served`
  throw failed(
    'MODEL_NOT_SERVED',
    `The server does not list ${name}.`,
    `Set ${setting} to one of: ${names.slice(0, 10).join(', ')}.`,
  )
}

function fits(length: number, window: number): string {
  if (length >= window) return `${length} tokens; DSH uses ${window}`
  throw failed(
    'MODEL_TOO_SHORT',
    `The server takes ${length} tokens, but DSH will send up to ${window}.`,
    length < SMALLEST_WINDOW ? longerContext(window) : `Set LLM_CONTEXT_WINDOW=${length} and install again.`,
  )
}
