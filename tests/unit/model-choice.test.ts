import { afterEach, expect, test, vi } from 'vitest'
import { showSteps } from '../../src/docker/stack/images.ts'
import { chooseModel } from '../../src/docker/stack/model-choice.ts'
import { serveScript } from '../../src/model/scripted.ts'
import { nvidiaSmiFolder } from '../support/gpu.ts'

const DEFAULT = { baseUrl: 'http://localhost:8080/v1', name: 'scripted', isChosenByUser: false }
const FITS = '0, NVIDIA GeForce RTX 4060, 590.10, 8188, 7900, 8.9'
const OLD_DRIVER = '0, NVIDIA A10, 535.183.01, 23028, 22500, 8.6'

function machineWith(csv, env = {}) {
  const unset = { VLLM_MAX_MODEL_LEN: '', VLLM_GPU_MEM: '', VLLM_MODEL_ID: '', CUDA_VISIBLE_DEVICES: '' }
  const PATH = `${nvidiaSmiFolder(csv)}:${process.env.PATH}`
  for (const [name, value] of Object.entries({ ...unset, PATH, ...env })) vi.stubEnv(name, value)
}

afterEach(() => vi.unstubAllEnvs())

test("a GPU that fits is sized, and the user's own values win", async () => {
  machineWith(FITS, { VLLM_GPU_MEM: '0.5' })
  expect(await chooseModel(DEFAULT)).toMatchObject({
    file: 'compose.vllm.yml',
    variables: { VLLM_MAX_MODEL_LEN: '19456', VLLM_GPU_MEM: '0.5', CUDA_VISIBLE_DEVICES: '0' },
  })
})

test.each([
  [undefined, undefined, /no NVIDIA GPU/],
  [OLD_DRIVER, undefined, /cannot be used.*too old/],
  [FITS, 'cpu', /as asked/],
])('with %s and --model %s it takes the CPU, and says why', async (csv, wanted, reason) => {
  machineWith(csv)
  expect(await chooseModel(DEFAULT, undefined, wanted)).toMatchObject({
    file: 'compose.cpu.yml',
    summary: expect.stringMatching(reason),
  })
})

test('a GPU that was asked for never gives way to the CPU', async () => {
  machineWith(OLD_DRIVER)
  await expect(chooseModel(DEFAULT, undefined, 'gpu')).rejects.toMatchObject({ code: 'GPU_DRIVER' })
})

test('a server that is running is neither sized nor started again', async () => {
  machineWith(FITS, { VLLM_MAX_MODEL_LEN: '20000' })
  expect(await chooseModel(DEFAULT, { state: 'healthy', hasGpu: true, args: ['--max-model-len', '16384'] })).toEqual({
    kind: 'gpu',
    summary: expect.stringContaining('To get 20000, stop it first'),
    variables: { VLLM_MAX_MODEL_LEN: '16384' },
  })
})

test("the user's own server starts none, unless it is on localhost or --model asks for another", async () => {
  await using server = await serveScript()
  const local = { ...DEFAULT, isChosenByUser: true, baseUrl: server.baseUrl }
  const onHost = { ...local, baseUrl: server.baseUrl.replace('127.0.0.1', 'host.docker.internal') }
  expect(await chooseModel(onHost)).toEqual({ kind: 'external', summary: expect.any(String), variables: {} })
  await expect(chooseModel(local)).rejects.toMatchObject({ code: 'LOCALHOST_IN_CONTAINER' })
  await expect(chooseModel(onHost, undefined, 'cpu')).rejects.toMatchObject({ code: 'TWO_MODELS' })
})

test("of Compose's output, each build step and pull shows once", () => {
  using write = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const show = showSteps()
  show('#7 [dsh-web build 1/2] COPY . .\n#7 DONE 0.1s\n')
  show('#7 [dsh-web build 1/2] COPY . .\n Image vllm Pulled \n')
  expect(write.mock.calls.flat()).toEqual(['  [dsh-web build 1/2] COPY . .\n', '  Image vllm Pulled\n'])
})
