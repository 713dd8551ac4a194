import { refuseLoopbackInContainer, seenFromDockerHost } from '../../model/docker-host.ts'
import { listModels } from '../../model/endpoint.ts'
import type { ModelSettings } from '../../model/settings.ts'
import { DevError, Exit, badInput } from '../../util/errors.ts'
import { variable, wholeNumber } from '../../util/variables.ts'
import { type GpuFit, fitModel, gib, readGpus } from './gpu.ts'
import { MODEL_SERVICE, type Service } from './services.ts'

export type ModelKind = 'gpu' | 'cpu'

export interface ModelChoice {
  kind: ModelKind | 'external'
  /** The choice and its reason, for the user. */
  summary: string
  /** The Compose file to start, unless the server is running already. */
  file?: string
  variables: Record<string, string>
}

export const MODEL_FILES: Record<ModelKind, string> = { gpu: 'compose.vllm.yml', cpu: 'compose.cpu.yml' }

export async function chooseModel(
  model: ModelSettings,
  current: Service | undefined,
  wanted?: ModelKind,
): Promise<ModelChoice> {
  if (model.isChosenByUser && new URL(model.baseUrl).hostname !== MODEL_SERVICE) {
    if (!wanted) return external(model)
    throw badInput(
      'TWO_MODELS',
      `--model ${wanted} starts a server, but the model URL is set to ${model.baseUrl}.`,
      'Drop one of them.',
    )
  }
  // Sizing it again would count its own memory as taken, and restart it under the other stacks.
  if (current && current.state !== 'stopped' && (wanted ?? kindOf(current)) === kindOf(current)) return running(current)
  if (wanted === 'cpu') return onCpu('as asked')
  try {
    return onGpu(await fitOnThisMachine())
  } catch (error) {
    if (wanted || !(error instanceof DevError) || error.exitCode !== Exit.machineLacks) throw error
    return onCpu(
      error.code === 'NO_GPU'
        ? 'there is no NVIDIA GPU'
        : `the GPU cannot be used. ${error.message} ${error.nextStep.slice(0, -1)}`,
    )
  }
}

export async function fitOnThisMachine(): Promise<GpuFit> {
  return fitModel(await readGpus(), {
    count: wholeNumber('VLLM_TP_SIZE', variable('VLLM_TP_SIZE')) || 1,
    visible: variable('CUDA_VISIBLE_DEVICES'),
    isDefaultModel: (variable('VLLM_MODEL_ID') ?? 'Qwen/Qwen3-4B-AWQ') === 'Qwen/Qwen3-4B-AWQ',
  })
}

export function kindOf(service: Service): ModelKind {
  return service.hasGpu ? 'gpu' : 'cpu'
}

export function lengthOf(service: Service): string | undefined {
  return /--(?:max-model-len|ctx-size)[= ](\d+)/.exec(service.args.join(' '))?.[1]
}

function running(service: Service): ModelChoice {
  const length = lengthOf(service) ?? '32768'
  const asked = variable('VLLM_MAX_MODEL_LEN') ?? length
  const note = asked === length ? '' : ` To get ${asked}, stop it first with "dsh-dev down".`
  return {
    kind: kindOf(service),
    summary: `the ${kindOf(service).toUpperCase()} server that is running, with ${length} tokens of context.${note}`,
    variables: { VLLM_MAX_MODEL_LEN: length },
  }
}

function onCpu(reason: string): ModelChoice {
  const variables = { VLLM_MAX_MODEL_LEN: variable('VLLM_MAX_MODEL_LEN') ?? '32768' }
  return { kind: 'cpu', summary: `llama.cpp on the CPU: ${reason}.`, file: MODEL_FILES.cpu, variables }
}

function onGpu({ gpus, length = 32768, fraction = 0.9 }: GpuFit): ModelChoice {
  const variables = {
    VLLM_MAX_MODEL_LEN: variable('VLLM_MAX_MODEL_LEN') ?? String(length),
    VLLM_GPU_MEM: variable('VLLM_GPU_MEM') ?? fraction.toFixed(2),
    CUDA_VISIBLE_DEVICES: variable('CUDA_VISIBLE_DEVICES') ?? gpus.map((gpu) => gpu.index).join(),
  }
  const cards = gpus.map((gpu) => (Number.isNaN(gpu.free) ? gpu.name : `${gpu.name}, ${gib(gpu.free)} free`)).join('; ')
  const sizes = `${variables.VLLM_MAX_MODEL_LEN} tokens of context and a memory fraction of ${variables.VLLM_GPU_MEM}`
  return { kind: 'gpu', summary: `vLLM on the GPU (${cards}), with ${sizes}.`, file: MODEL_FILES.gpu, variables }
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
  return { kind: 'external', summary: `the external server at ${model.baseUrl}.`, variables }
}
