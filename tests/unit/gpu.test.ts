import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { serviceFailure } from '../../src/stack/diagnosis.ts'
import { fitModel, parseGpus } from '../../src/stack/gpu.ts'
import { phaseOf } from '../../src/stack/wait.ts'

const one = { count: 1, isDefaultModel: true }
const fit = (csv, wishes = {}) => fitModel(parseGpus(csv), { ...one, ...wishes })

test.each([
  ['0, NVIDIA GeForce RTX 4090, 580.82.07, 24564, 24100, 8.9', 32768, 0.9],
  ['0, NVIDIA GeForce RTX 3060, 580.82.07, 12288, 11900, 8.6\r\n', 32768, 0.9],
  ['0, NVIDIA GeForce RTX 4060, 590.10, 8188, 7900, 8.9', 19456, 0.9],
  ['0, NVIDIA GeForce RTX 4060, 590.10, 8188, 7000, 8.9', 13312, 0.8],
  ['0, NVIDIA GB10, 580.82.07, [N/A], [N/A], 12.1', undefined, undefined],
])('%s gets a length of %s and a fraction of %s', (csv, length, fraction) => {
  const sized = fit(csv)
  expect([sized.length, sized.fraction]).toEqual([length, fraction])
})

test.each([
  ['0, NVIDIA GeForce RTX 2060, 580.82.07, 6144, 6000, 7.5', /Out of VRAM.*5\.9 GiB free/],
  ['0, NVIDIA GeForce RTX 4090, 580.82.07, 24564, 3000, 8.9', /Out of VRAM/],
  ['0, NVIDIA A10, 535.183.01, 23028, 22500, 8.6', /driver 535\.183\.01 is too old/],
  ['0, Tesla T4, 470.82.01, 15109, 15109', /driver 470\.82\.01 is too old/],
  ['0, NVIDIA GeForce GTX 1080 Ti, 580.82.07, 11264, 11000, 6.1', /compute capability 6\.1/],
  ['', /No NVIDIA GPU/],
])('%j is refused', (csv, message) => {
  expect(() => fit(csv)).toThrow(message)
})

test('of several GPUs it takes the freest that will do, among those that the user allows', () => {
  const csv = '0, A, 580.1, 24564, 9000, 8.9\n1, B, 580.1, 12288, 12000, 8.6\n2, Old, 580.1, 24576, 24000, 6.1\n'
  expect(fit(csv).gpus[0].name).toBe('B')
  expect(fit(csv, { visible: '0' }).gpus[0].name).toBe('A')
  expect(fit(csv, { count: 2 }).gpus.map((gpu) => gpu.index)).toEqual([1, 0])
  expect(() => fit(csv, { count: 4 })).toThrow('VLLM_TP_SIZE')
})

test('what is planned always fits in what is free', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 8000, max: 200_000 }), fc.nat(100_000), (free, used) => {
      fc.pre(used < 30_000)
      const { length, fraction } = fit(`0, Card, with a comma, 580.1, ${free + used}, ${free}, 9.0`)
      expect(fraction * (free + used)).toBeLessThan(free)
      expect(2560 + (length * 147_456) / 2 ** 20).toBeLessThan(fraction * (free + used))
    }),
  )
})

test.each([
  [
    'nvidia-container-cli: requirement error: unsatisfied condition: cuda>=13.0, please update your driver',
    'GPU_DRIVER',
  ],
  ['failed to discover GPU vendor from CDI: no known GPU vendor found', 'NO_TOOLKIT'],
  ['ValueError: No available memory for the cache blocks.', 'OUT_OF_VRAM'],
  ['OSError: You are trying to access a gated repo.', 'NO_WEIGHTS'],
  ['Bind for 127.0.0.1:8080 failed: port is already allocated', 'PORT_TAKEN'],
])('%s is %s, however far up the log', (line, code) => {
  const error = serviceFailure('vllm', `${line}\n${'  a frame\n'.repeat(100)}the end`)
  expect(error.code).toBe(code)
  expect(error.message).toContain(line)
  expect(error.message).toContain('the end')
})

test('an unknown failure shows the log without the token', () => {
  const { message } = serviceFailure('dsh-web', 'Open http://localhost:1/?token=abc123\nodd')
  expect([message.includes('odd'), message.includes('abc123')]).toEqual([true, false])
})

test('the phase is the latest that the log shows', () => {
  expect(['', 'Loading weights took 3 s', 'Loading weights took 3 s\ntorch.compile took 9 s'].map(phaseOf)).toEqual([
    'starting',
    'loading the weights',
    'compiling',
  ])
})
