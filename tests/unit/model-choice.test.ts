import { afterEach, expect, test, vi } from 'vitest'
import { showSteps } from '../../src/stack/compose.ts'
import { serviceFailure } from '../../src/stack/diagnosis.ts'
import { connectDocker } from '../../src/stack/docker.ts'
import { modelChanges } from '../../src/stack/model-change.ts'
import { chooseModel } from '../../src/stack/model-choice.ts'
import { serveScript } from '../../src/model/scripted.ts'
import { nvidiaSmiFolder } from '../support/gpu.ts'
import { tempDir, writeFiles } from '../support/machine.ts'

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
    isToStart: true,
    variables: { MODEL_SERVER: 'vllm', VLLM_MAX_MODEL_LEN: '19456', VLLM_GPU_MEM: '0.5', CUDA_VISIBLE_DEVICES: '0' },
  })
})

test.each([
  [undefined, undefined, /no NVIDIA GPU/],
  [OLD_DRIVER, undefined, /cannot be used.*too old/],
  [FITS, 'cpu', /as asked/],
])('with %s and --model %s it takes the CPU, and says why', async (csv, wanted, reason) => {
  machineWith(csv)
  expect(await chooseModel(DEFAULT, undefined, wanted)).toMatchObject({
    variables: { MODEL_SERVER: 'cpu' },
    summary: expect.stringMatching(reason),
  })
})

test('a GPU that was asked for never gives way to the CPU', async () => {
  machineWith(OLD_DRIVER)
  await expect(chooseModel(DEFAULT, undefined, 'gpu')).rejects.toMatchObject({ code: 'GPU_DRIVER' })
})

const RUNNING = {
  state: 'healthy',
  hasGpu: true,
  image: 'vllm',
  args: ['Qwen/Qwen3-4B-AWQ', 'scripted', 'second', '--max-model-len=16384', '--gpu-memory-utilization=0.90'],
}

test('a server that is running is neither sized nor started again', async () => {
  machineWith(FITS)
  expect(await chooseModel(DEFAULT, RUNNING)).toMatchObject({
    kind: 'gpu',
    isToStart: false,
    variables: { VLLM_MAX_MODEL_LEN: '16384' },
  })
})

test.each([
  [{ VLLM_GPU_MEM: '0.9' }, {}, []],
  [{ VLLM_MODEL_ID: 'other/model' }, {}, ['it serves Qwen/Qwen3-4B-AWQ']],
  [
    { VLLM_MAX_MODEL_LEN: '20000', VLLM_IMAGE: 'mirror' },
    {},
    ['its VLLM_IMAGE is vllm', 'its VLLM_MAX_MODEL_LEN is 16384'],
  ],
  [{}, { name: 'renamed' }, ['it has no model called renamed']],
])('with %j and %j, a running server differs by %j', (env, names, changes) => {
  machineWith(FITS, env)
  expect(modelChanges(RUNNING, { ...DEFAULT, systemone: 'second', ...names }).map(({ what }) => what)).toEqual(changes)
})

test("on the CPU the context is sized to Docker's memory, and too little is refused", async () => {
  machineWith(undefined)
  const lengthWith = async (gib) =>
    (await chooseModel(DEFAULT, undefined, undefined, gib * 1024)).variables.VLLM_MAX_MODEL_LEN
  expect([await lengthWith(8), await lengthWith(16)]).toEqual(['17408', '32768'])
  await expect(lengthWith(6)).rejects.toThrow('Docker has 6.0 GiB of memory')
})

test('a failure that is not a known one still has its cause', () => {
  expect(serviceFailure('vllm', '', 'it exited with status 132').message).toBe('vllm failed: it exited with status 132')
  expect(serviceFailure('vllm', `ValueError: no such parser\n${'noise\n'.repeat(40)}`).message).toContain(
    'ValueError: no such parser',
  )
})

test.each([
  'Error response from daemon: client version 1.53 is too new. Maximum supported API version is 1.41',
  'Error response from daemon: Container cannot be connected to network endpoints: dsh-dev, dsh-dev_own',
])('Compose 5.1 on an old engine is named as the cause of "%s"', (log) => {
  expect(serviceFailure('dsh-web', log).message).toContain('this Compose needs a newer Docker engine')
})

test.each([
  [{ Version: '27.0.1' }, '2.25.0', /Compose is at 2\.25\.0/],
  [{ Version: '4.3.1', Components: [{ Name: 'Podman Engine' }] }, '2.26.0', /Podman is at 4\.3\.1/],
  [{ Version: '5.4.0', Components: [{ Name: 'Podman Engine' }] }, '2.26.0', /"Podman":"5\.4\.0"/],
])('the engine %j with Compose %s', async (server, compose, outcome) => {
  const docker = `#!/bin/sh\n[ "$1" = version ] && echo '${JSON.stringify(server)}' || echo ${compose}`
  vi.stubEnv('PATH', `${writeFiles(tempDir(), { docker })}:${process.env.PATH}`)
  expect(await connectDocker().then(({ versions }) => JSON.stringify(versions), String)).toMatch(outcome)
})

test("the user's own server starts none, unless it is on localhost or --model asks for another", async () => {
  await using server = await serveScript()
  const local = { ...DEFAULT, isChosenByUser: true, baseUrl: server.baseUrl }
  const onHost = { ...local, baseUrl: server.baseUrl.replace('127.0.0.1', 'host.docker.internal') }
  expect(await chooseModel(onHost)).toEqual({
    kind: 'external',
    summary: expect.any(String),
    isToStart: false,
    variables: {},
  })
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
