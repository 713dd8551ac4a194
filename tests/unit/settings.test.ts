import * as fc from 'fast-check'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { normalizeBaseUrl } from '../../src/model/settings.ts'
import { resolveSettings } from '../../src/project/settings.ts'
import { tempDir, writeFiles } from '../support/machine.ts'

const withFile = (text) => writeFiles(tempDir(), { 'dsh-dev.yml': text })

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/^(DSH|V?LLM|SYSTEMONE)_/.test(name)) vi.stubEnv(name, '')
})
afterEach(() => vi.unstubAllEnvs())

test('a flag beats a variable, which beats the file, which beats the default', () => {
  expect(resolveSettings(tempDir()).port).toBeUndefined()
  const dir = withFile('port: 1\nhostVersion: 1.0.0')
  expect(resolveSettings(dir)).toMatchObject({ port: 1, host: { version: '1.0.0' } })
  vi.stubEnv('DSH_PORT', '2')
  vi.stubEnv('DSH_BIN', '/my/dsh')
  expect(resolveSettings(dir)).toMatchObject({ port: 2, host: { bin: '/my/dsh' } })
  expect(resolveSettings(dir, { port: '3', hostVersion: '3.0.0' })).toMatchObject({
    port: 3,
    host: { version: '3.0.0' },
  })
})

test("the server's length sets the window", () => {
  vi.stubEnv('VLLM_MAX_MODEL_LEN', '16384')
  expect(resolveSettings(tempDir()).model.contextWindow).toBe(16384)
})

test('the file reads the same however it was saved', async () => {
  const dir = tempDir()
  const lines = ['version: 1', 'model:', '  name: 模型', 'companions: [a]', 'config:']
  const clean = resolveSettings(writeFiles(dir, { 'dsh-dev.yml': lines.join('\n') }))
  const ending = fc.constantFrom('', '  ', ' # note', '\n', '\n# note')
  await fc.assert(
    fc.property(
      fc.constantFrom('', '\uFEFF', '---\n'),
      fc.array(ending, { minLength: 5, maxLength: 5 }),
      fc.constantFrom('\n', '\r\n'),
      (head, ends, eol) => {
        const text = head + lines.map((line, at) => line + ends[at]).join('\n')
        expect(resolveSettings(writeFiles(dir, { 'dsh-dev.yml': text.replaceAll('\n', eol) }))).toEqual(clean)
      },
    ),
    { numRuns: 50 },
  )
})

test.each([
  ['companion: []', 'Unrecognized key: "companion"'],
  ['model: { maxTokens: lots }', 'model.maxTokens'],
  ['port: 70000', 'port is "70000"'],
  ['version: 2', 'format 2'],
  ['a: 1\na: 2', 'dsh-dev.yml:2'],
  ['#'.repeat(2 << 20), 'over the limit'],
])('mistake %# is named', (text, message) => {
  expect(() => resolveSettings(withFile(text))).toThrow(message)
})

test.each(['http://h:1', 'http://h:1/', 'http://h:1/v1/', ' http://h:1/v1/chat/completions '])(
  '%s is http://h:1/v1',
  (typed) => {
    expect(normalizeBaseUrl(typed)).toBe('http://h:1/v1')
  },
)

test('a URL with no scheme is refused', () => {
  expect(() => normalizeBaseUrl('localhost:8080')).toThrow('not an http or https URL')
})
