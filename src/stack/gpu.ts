import { SMALLEST_WINDOW } from '../model/settings.ts'
import { lastLines } from '../report/terminal.ts'
import { type DevError, machineLacks } from '../util/errors.ts'
import { findOnPath, run } from '../util/process.ts'

export interface Gpu {
  index: number
  name: string
  driver: string
  /** In MiB. Not a number where the GPU shares the system's memory. */
  total: number
  free: number
  capability: number
}

export interface GpuFit {
  gpus: Gpu[]
  /** Absent where the memory cannot be read, or the model is not the one measured here. */
  length?: number
  fraction?: number
}

export interface GpuRequest {
  count: number
  /** The user's CUDA_VISIBLE_DEVICES. */
  visible?: string | undefined
  isDefaultModel: boolean
}

/** What the pinned vLLM image needs, being built on CUDA 13. */
export const OLDEST_DRIVER = 580
const OLDEST_CAPABILITY = 7.5

const FULL_LENGTH = 32768
const WEIGHTS_MIB = 2560
const KV_MIB_PER_TOKEN = 147_456 / 2 ** 20
/** Activations, CUDA graphs and the CUDA context, on each GPU. */
const OVERHEAD_MIB = 2048
/** Left free, so that opening a window on the desktop does not fail the start. */
const MARGIN_MIB = 384

const FIELDS = 'index,name,driver_version,memory.total,memory.free'

/** The NVIDIA GPUs of this machine: none if it has no driver. */
export async function readGpus(): Promise<Gpu[]> {
  if (findOnPath('nvidia-smi').length === 0) return []
  const query = (fields: string): ReturnType<typeof run> =>
    run(['nvidia-smi', `--query-gpu=${fields}`, '--format=csv,noheader,nounits'], { timeoutMs: 20_000 })
  let answer = await query(`${FIELDS},compute_cap`)
  // Drivers before R510 do not know the last field.
  if (!answer.ok) answer = await query(FIELDS)
  if (answer.ok) return parseGpus(answer.stdout)
  if (/No devices were found/.test(answer.output)) return []
  throw machineLacks(
    'GPU_DRIVER',
    `nvidia-smi fails: ${lastLines(answer.output, 2).replace('\n', ' ')}`,
    'Reboot if the driver was just updated; otherwise install it again.',
  )
}

export function parseGpus(csv: string): Gpu[] {
  return [...csv.matchAll(/^\s*(\d+),\s*(.+?),\s*(\d+\.[\d.]+),([^,\n]+),([^,\n]+)(?:,(.+))?/gm)].map(
    ([, index, name = '', driver = '', total, free, capability]) => {
      return {
        index: Number(index),
        name,
        driver,
        total: Number(total),
        free: Number(free),
        capability: Number(capability),
      }
    },
  )
}

/** Chooses GPUs, and sizes the context length and the memory fraction from what is free on them. */
export function fitModel(all: Gpu[], request: GpuRequest): GpuFit {
  const visible = request.visible?.match(/^[\d,\s]+$/) ? request.visible.split(',').map(Number) : undefined
  const candidates = all.filter((gpu) => visible?.includes(gpu.index) ?? true)
  const isTooOld = (gpu: Gpu): number => Number(gpu.capability < OLDEST_CAPABILITY)
  const gpus = candidates.toSorted((a, b) => isTooOld(a) - isTooOld(b) || b.free - a.free).slice(0, request.count)
  const weakest = gpus.at(-1)
  if (!weakest) throw machineLacks('NO_GPU', 'No NVIDIA GPU was found.', 'Install the NVIDIA driver if there is one.')
  if (gpus.length < request.count) {
    throw machineLacks(
      'FEW_GPUS',
      `VLLM_TP_SIZE is ${request.count}, but there are only ${gpus.length} GPUs.`,
      'Lower it.',
    )
  }
  if (parseInt(weakest.driver) < OLDEST_DRIVER) {
    throw machineLacks(
      'GPU_DRIVER',
      `The NVIDIA driver ${weakest.driver} is too old for the vLLM image.`,
      `Update it to R${OLDEST_DRIVER} or newer.`,
    )
  }
  if (isTooOld(weakest)) {
    throw machineLacks(
      'GPU_TOO_OLD',
      `${weakest.name} has compute capability ${weakest.capability}; vLLM needs ${OLDEST_CAPABILITY}.`,
      'Use another GPU.',
    )
  }
  if (gpus.some((gpu) => Number.isNaN(gpu.free + gpu.total))) return { gpus }

  const fraction = Math.min(0.9, ...gpus.map((gpu) => Math.floor(((gpu.free - MARGIN_MIB) / gpu.total) * 100) / 100))
  const usable = Math.min(...gpus.map((gpu) => gpu.total * fraction - OVERHEAD_MIB)) * gpus.length
  const length = Math.min(FULL_LENGTH, Math.floor((usable - WEIGHTS_MIB) / KV_MIB_PER_TOKEN / 1024) * 1024)
  if (request.isDefaultModel ? length < SMALLEST_WINDOW : usable <= 0) throw outOfVram(weakest)
  return request.isDefaultModel ? { gpus, length, fraction } : { gpus, fraction }
}

/** llama.cpp's buffers and its cache of prompts, and DSH beside it. */
const CPU_OVERHEAD_MIB = 3072

/** The context length that the default model can have on the CPU. */
export function fitInMemory(memoryMib: number): number {
  const length = Math.floor((memoryMib - WEIGHTS_MIB - CPU_OVERHEAD_MIB) / KV_MIB_PER_TOKEN / 1024) * 1024
  if (length >= SMALLEST_WINDOW) return Math.min(FULL_LENGTH, length)
  const needed = WEIGHTS_MIB + CPU_OVERHEAD_MIB + SMALLEST_WINDOW * KV_MIB_PER_TOKEN
  throw machineLacks(
    'OUT_OF_MEMORY',
    `Docker has ${gib(memoryMib)} of memory, and the model needs ${gib(needed)} on the CPU.`,
    'Give Docker more, or set LLM_BASE_URL to a server elsewhere.',
  )
}

function outOfVram(gpu: Gpu): DevError {
  const needed = WEIGHTS_MIB + OVERHEAD_MIB + SMALLEST_WINDOW * KV_MIB_PER_TOKEN + MARGIN_MIB
  return machineLacks(
    'OUT_OF_VRAM',
    `Out of VRAM: ${gpu.name} has ${gib(gpu.free)} free of ${gib(gpu.total)}, and DSH's smallest context needs ${gib(needed)}.`,
    gpu.total * 0.9 > needed
      ? 'Close what else is using the GPU; nvidia-smi lists it.'
      : 'Use a GPU with 8 GB or more.',
  )
}

export function gib(mib: number): string {
  return `${(mib / 1024).toFixed(1)} GiB`
}
