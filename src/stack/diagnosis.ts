import { indent, lastLines } from '../report/terminal.ts'
import { DevError, Exit } from '../util/errors.ts'
import { OLDEST_DRIVER } from './gpu.ts'

interface Cause {
  code: string
  /** As the engine, vLLM, PyTorch, llama.cpp or Hugging Face's client words it. */
  pattern: RegExp
  cause: string
  nextStep: string
}

const OR_CPU = 'or run "dsh-dev up --model cpu".'

const CAUSES: Cause[] = [
  {
    code: 'PORT_TAKEN',
    pattern: /port is already allocated|address already in use|ports are not available/i,
    cause: 'its port is taken',
    nextStep: 'Stop what is using it, or choose another with DSH_PORT (dsh-web) or VLLM_PORT (vllm).',
  },
  {
    code: 'GPU_DRIVER',
    pattern:
      /unsatisfied condition: cuda|driver on your system is too old|Error 80[34]:|driver version is insufficient/,
    cause: 'the NVIDIA driver is too old',
    nextStep: `Update it to R${OLDEST_DRIVER} or newer, ${OR_CPU}`,
  },
  {
    code: 'NO_TOOLKIT',
    pattern:
      /could not select device driver|no known GPU vendor|unresolvable CDI devices|invalid runtime name: nvidia|Found no NVIDIA driver|Failed to infer device type/,
    cause: 'Docker cannot reach the GPU, because it has no NVIDIA Container Toolkit',
    nextStep: `Install nvidia-container-toolkit, run "sudo nvidia-ctk runtime configure --runtime=docker" and restart Docker, ${OR_CPU}`,
  },
  {
    code: 'OUT_OF_VRAM',
    pattern:
      /CUDA out of memory|No available memory for the cache blocks|larger than the available KV cache memory|less than desired GPU memory utilization/,
    cause: 'out of VRAM',
    nextStep: `Close what else is using the GPU, lower VLLM_MAX_MODEL_LEN, ${OR_CPU}`,
  },
  {
    code: 'GPU_TOO_OLD',
    pattern: /is not supported for the current GPU|not compatible with the current PyTorch/,
    cause: 'the GPU is too old for vLLM',
    nextStep: `Use another GPU, ${OR_CPU}`,
  },
  {
    code: 'NO_WEIGHTS',
    pattern:
      /gated repo|not a valid model identifier|Invalid repository ID|We couldn't connect to|download failed after|failed to resolve commit|no GGUF files found/,
    cause: 'the model could not be downloaded',
    nextStep:
      "Check the network and the model's id. Behind a mirror or a proxy, set HF_ENDPOINT or HTTPS_PROXY. A gated model needs HF_TOKEN.",
  },
  {
    code: 'OLD_DOCKER',
    pattern: /client version \S+ is too new|Container cannot be connected to network endpoints/,
    cause: 'this Compose needs a newer Docker engine',
    nextStep: 'Update Docker, or update Compose to 5.1.4 or newer, which works with older engines.',
  },
  {
    code: 'NO_DISK',
    pattern: /no space left on device/i,
    cause: "Docker's disk is full",
    nextStep: '"docker system df" shows what takes the space.',
  },
  {
    code: 'NO_IMAGE',
    pattern: /pull access denied|manifest unknown|failed to resolve (reference|source metadata)|Get "https:\S+\/v2\//,
    cause: 'its image could not be pulled',
    nextStep: "Check Docker's network and proxy, or name a mirror's image in VLLM_IMAGE or LLAMA_IMAGE.",
  },
  {
    code: 'OUT_OF_MEMORY',
    pattern: /^killed: out of memory$/m,
    cause: 'it ran out of memory',
    nextStep: 'Give Docker more memory, or lower VLLM_MAX_MODEL_LEN.',
  },
]

/** The error for a failed service: its last log lines, and the likely cause anywhere in `log`. */
export function serviceFailure(service: string, log: string, state = ''): DevError {
  const known = CAUSES.find(({ pattern }) => pattern.test(log) || pattern.test(state))
  const tail = lastLines(log, 12)
  // vLLM's own summary comes pages after the line that matters.
  const line = log.split('\n').find((text) => (known?.pattern ?? /\b\w*(Error|Exception): |^error\b/).test(text))
  const earlierLine = line && !tail.includes(line) ? `${line}\n...\n` : ''
  const head = `${service} failed:${state && ` ${state.split('\n')[0]}`}`
  const shown = indent(earlierLine + tail).replace(/token=\w+/g, 'token=...')
  if (!known)
    return new DevError(
      Exit.failed,
      'SERVICE_FAILED',
      `${head}\n${shown}`.trimEnd(),
      '"dsh-dev logs" has the whole log.',
    )
  return new DevError(Exit.machineLacks, known.code, `${head}\n${shown}\nLikely cause: ${known.cause}.`, known.nextStep)
}
