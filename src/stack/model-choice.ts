import { refuseLoopbackInContainer, seenFromDockerHost } from '../model/docker-host.ts'
import { listModels } from '../model/endpoint.ts'
import type { ModelSettings } from '../model/settings.ts'
import { DevError, Exit, badInput } from '../util/errors.ts'
import { variable, wholeNumber } from '../util/variables.ts'
import { type GpuFit, fitInMemory, fitModel, gib, readGpus } from './gpu.ts'
import { MODEL_SERVICE, type Service } from './services.ts'

export type ModelKind = 'gpu' | 'cpu'

export interface ModelChoice {
  kind: ModelKind | 'external'
  /** The choice and its reason, for the user. */
  summary: string
  /** False if it is running already, or is not ours. */
  isToStart: boolean
  variables: Record<string, string>
}

/** As the Compose files have them. */
export const DEFAULT_MODELS: Record<ModelKind, { id: string; idVariable: string; imageVariable: string }> = {
  gpu: { id: 'Qwen/Qwen3-4B-AWQ', idVariable: 'VLLM_MODEL_ID', imageVariable: 'VLLM_IMAGE' },
  cpu: { id: 'Qwen/Qwen3-4B-GGUF:Q4_K_M', idVariable: 'LLAMA_MODEL_ID', imageVariable: 'LLAMA_IMAGE' },
}

const SERVER_NAMES: Record<ModelKind, string> = { gpu: 'vllm', cpu: 'cpu' }

/** `current` is a server that is running and is to stay. `memoryMib` is all that the engine has. */
export async function chooseModel(
  model: ModelSettings,
  current: Service | undefined,
  wanted?: ModelKind,
  memoryMib: number = Infinity,
): Promise<ModelChoice> {
  if (isExternal(model)) {
    if (!wanted) return external(model)
    throw badInput(
      'TWO_MODELS',
      `--model ${wanted} starts a server, but the model URL is set to ${model.baseUrl}.`,
      'Drop one of them.',
    )
  }
  // Sizing it again would count its own memory as taken, and restart it under the other stacks.
  if (current) return running(current)
  if (wanted === 'cpu') return onCpu('as asked', memoryMib)
  try {
    return onGpu(await fitOnThisMachine())
  } catch (error) {
    if (wanted || !(error instanceof DevError) || error.exitCode !== Exit.machineLacks) throw error
    return onCpu(
      error.code === 'NO_GPU'
        ? 'there is no NVIDIA GPU'
        : `the GPU cannot be used. ${error.message} ${error.nextStep.slice(0, -1)}`,
      memoryMib,
    )
  }
}

export function isExternal({ isChosenByUser, baseUrl }: ModelSettings): boolean {
  return isChosenByUser && new URL(baseUrl).hostname !== MODEL_SERVICE
}

export async function fitOnThisMachine(): Promise<GpuFit> {
  return fitModel(await readGpus(), {
    count: wholeNumber('VLLM_TP_SIZE', variable('VLLM_TP_SIZE')) || 1,
    visible: variable('CUDA_VISIBLE_DEVICES'),
    isDefaultModel: (variable('VLLM_MODEL_ID') ?? DEFAULT_MODELS.gpu.id) === DEFAULT_MODELS.gpu.id,
  })
}

export function kindOf(service: Service): ModelKind {
  return service.hasGpu ? 'gpu' : 'cpu'
}

export function lengthOf(service: Service): string | undefined {
  return /--(?:max-model-len|ctx-size)[= ](\d+)/.exec(service.args.join(' '))?.[1]
}

export function modelIdOf(service: Service): string {
  return service.args[kindOf(service) === 'gpu' ? 0 : 1] ?? ''
}

/** What Compose needs, to describe a stack that uses this server. */
export function variablesOf(service: Service): Record<string, string> {
  const length = lengthOf(service)
  return { MODEL_SERVER: SERVER_NAMES[kindOf(service)], ...(length && { VLLM_MAX_MODEL_LEN: length }) }
}

function running(service: Service): ModelChoice {
  const length = lengthOf(service)
  const summary = `the ${kindOf(service).toUpperCase()} server that is running${length ? `, with ${length} tokens of context` : ''} (${modelIdOf(service)}).`
  return { kind: kindOf(service), summary, isToStart: false, variables: variablesOf(service) }
}

function onCpu(reason: string, memoryMib: number): ModelChoice {
  const isDefaultModel = variable(DEFAULT_MODELS.cpu.idVariable) === undefined
  const length = variable('VLLM_MAX_MODEL_LEN') ?? String(fitInMemory(isDefaultModel ? memoryMib : Infinity))
  const summary = `llama.cpp on the CPU: ${reason}. It gets ${length} tokens of context.`
  return {
    kind: 'cpu',
    summary,
    isToStart: true,
    variables: { MODEL_SERVER: SERVER_NAMES.cpu, VLLM_MAX_MODEL_LEN: length },
  }
}

function onGpu({ gpus, length, fraction = 0.85 }: GpuFit): ModelChoice {
  const tokens = variable('VLLM_MAX_MODEL_LEN') ?? length
  const variables = {
    MODEL_SERVER: SERVER_NAMES.gpu,
    ...(tokens && { VLLM_MAX_MODEL_LEN: String(tokens) }),
    VLLM_GPU_MEM: variable('VLLM_GPU_MEM') ?? fraction.toFixed(2),
    CUDA_VISIBLE_DEVICES: variable('CUDA_VISIBLE_DEVICES') ?? gpus.map((gpu) => gpu.index).join(),
  }
  const cards = gpus.map((gpu) => (Number.isNaN(gpu.free) ? gpu.name : `${gpu.name}, ${gib(gpu.free)} free`)).join('; ')
  const sizes = `${tokens ? `${tokens} tokens of context` : 'all the context that fits'} and a memory fraction of ${variables.VLLM_GPU_MEM}`
  return { kind: 'gpu', summary: `vLLM on the GPU (${cards}), with ${sizes}.`, isToStart: true, variables }
}

async function external(model: ModelSettings): Promise<ModelChoice> {
  refuseLoopbackInContainer(model.baseUrl)
  // Only dsh-web can tell whether it is reachable from there, and it says so as it starts.
  const served = await listModels({
    baseUrl: seenFromDockerHost(model.baseUrl),
    apiKey: variable('LOCAL_API_KEY'),
  }).catch(() => [])
  const length = served.find(({ name }) => name === model.name)?.length
  // Not LLM_CONTEXT_WINDOW, which dsh-test gets too: its tapes must not depend on the server's size.
  const variables: Record<string, string> = length && !model.isWindowSet ? { VLLM_MAX_MODEL_LEN: String(length) } : {}
  return { kind: 'external', summary: `the external server at ${model.baseUrl}.`, isToStart: false, variables }
}
