import { createServer } from 'node:http'
import { delimiter, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { freeSpace } from '../../src/doctor/machine.ts'
import { modelFindings } from '../../src/doctor/model.ts'
import { homeLayout } from '../../src/home/layout.ts'
import { listen, sendJson } from '../../src/util/http.ts'
import { ANY_HOST, newMachine, snapshot, tempDir, writeFiles } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'

const WEATHER = { tool_calls: [{ function: { name: 'get_weather', arguments: '{"city":"Paris"}' } }] }

async function modelServer({
  prefix = '/v1',
  length = 32768,
  message = WEATHER,
  key = undefined,
  name = 'qwen3-4b-instruct',
  ollamaLength = undefined,
  refusal = undefined,
} = {}) {
  const server = await listen(
    createServer((request, response) => {
      if (key && request.headers.authorization !== `Bearer ${key}`) return sendJson(response, 401, {})
      if (request.url === `${prefix}/models`)
        return sendJson(response, 200, { data: [{ id: name, aliases: ['qwen3-4b-systemone'], max_model_len: length }] })
      if (request.url === '/api/ps' && ollamaLength)
        return sendJson(response, 200, { models: [{ name: `${name}:latest`, context_length: ollamaLength }] })
      if (request.url === `${prefix}/chat/completions` && refusal) return sendJson(response, 400, { error: refusal })
      if (request.url === `${prefix}/chat/completions`) return sendJson(response, 200, { choices: [{ message }] })
      sendJson(response, 404, {})
    }),
  )
  onTestFinished(() => server[Symbol.asyncDispose]())
  return { port: server.port, origin: `http://127.0.0.1:${server.port}` }
}

/** Stand-ins for the two programs that would otherwise describe the developer's own machine. */
function machineWith(smi, docker = 'echo "Cannot connect to the Docker daemon"; exit 1') {
  const machine = newMachine()
  const bin = writeFiles(join(machine.dir, 'bin'), {
    'nvidia-smi': `#!/bin/sh\n${smi}`,
    docker: `#!/bin/sh\n${docker}`,
  })
  machine.env.PATH = bin + delimiter + machine.env.PATH
  return machine
}

async function doctor(machine, env, args = []) {
  const { status, stdout } = await machine.cli(['doctor', '--json', ...args], { env })
  const { findings, error } = JSON.parse(stdout)
  expect(error).toBeUndefined()
  expect(findings.filter((finding) => /warn|fail/.test(finding.status) && !finding.fix)).toEqual([])
  return {
    status,
    ...Object.fromEntries(findings.map(({ name, status, detail, fix }) => [name, `${status} ${detail} ${fix ?? ''}`])),
  }
}

test('a sound machine passes, with the server that the home was installed with, and the home is unchanged', async () => {
  const machine = machineWith('echo "0, NVIDIA L4, 580.82.07, 23034, 22500, 8.9"')
  await machine.cli(['install'], { env: { LLM_BASE_URL: `${(await modelServer()).origin}/` } })
  const before = snapshot(machine.dshHome)
  expect(await doctor(machine, { LLM_BASE_URL: undefined })).toMatchObject({
    status: 0,
    Docker: expect.stringMatching(/^warn .*does not answer/),
    GPU: expect.stringMatching(/^ok NVIDIA L4.*32768 tokens/),
    Host: expect.stringMatching(/^ok/),
    'Bash sandbox': expect.stringMatching(/^ok/),
    Profile: expect.stringMatching(/^ok/),
    'Tool calls': expect.stringMatching(/^ok/),
  })
  expect(snapshot(machine.dshHome)).toEqual(before)
})

test('each fault of a machine and a home comes with its fix', async () => {
  const machine = machineWith(
    'echo "0, NVIDIA A10, 535.183.01, 23028, 22500, 8.6"',
    `case $1 in version) echo '{"Version":"27.0.1"}';; *) echo 2.5.0;; esac`,
  )
  Object.assign(machine.env, ANY_HOST)
  await machine.cli(['install'])
  writeFiles(machine.dshHome, {
    'cordis.patch.yml': '- { id: tool-bassh, disabled: true }',
    '.credentials.yaml': 'A: b',
    'settings.yaml': 'llm-pi-ai: { providers: { local: { baseURL: "http://127.0.0.1:9" } } }',
  })
  const plugin = writePlugin({ manifest: { peerDependencies: { '@deepseek-ai/dsh-tools': '>=9' } } })
  expect(await doctor(machine, { DSH_PORT: String((await modelServer()).port) }, ['--plugin', plugin])).toMatchObject({
    status: 1,
    Docker: expect.stringMatching(/^warn Compose is at 2\.5\.0.*2\.26/),
    GPU: expect.stringMatching(/^warn .*too old.*R580/),
    'Web UI port': expect.stringMatching(/^warn .*taken.*DSH_PORT/),
    'Peer ranges': expect.stringMatching(/^fail .*dsh-tools >=9/),
    'Patch files': expect.stringMatching(/^fail .*no row "tool-bassh".*tool-bash/),
    Credentials: expect.stringMatching(/^fail .*chmod 600/),
    Settings: expect.stringMatching(/^warn .*overrides baseURL/),
    'Model server': expect.stringMatching(/^fail .*does not answer/),
    'Tool calls': expect.stringMatching(/^skipped/),
  })
})

test('for a person: a broken driver and an empty patch file', async () => {
  const machine = machineWith('echo "Failed to initialize NVML: Driver/library version mismatch"; exit 18')
  writeFiles(machine.dshHome, { 'cordis.patch.yml': '# nothing\n' })
  const { stdout } = await machine.cli(['doctor'], { env: ANY_HOST })
  expect(stdout).toMatch(/warn +GPU +nvidia-smi fails.*mismatch\n +Fix: Reboot/)
  expect(stdout).toMatch(/FAIL +Patch files .*has no rows.*\n +Fix: Put \[\] in it/)
})

test.each([
  [{ name: 'other' }, '/v1', 'Model name', /does not list qwen3-4b-instruct.*one of: other/],
  [{ length: 16384 }, '/v1', 'Model length', /LLM_CONTEXT_WINDOW=16384/],
  [{ length: null, ollamaLength: 4096 }, '/v1', 'Model length', /takes 4096 tokens.*OLLAMA_CONTEXT_LENGTH=32768/],
  [{ refusal: 'chat_template_kwargs is unsupported' }, '/v1', 'Tool calls', /400.*does not know this provider/],
  [{ message: { content: '<tool_call>{}</tool_call>' } }, '/v1', 'Tool calls', /returned text.*--tool-call-parser/],
  [
    { message: { tool_calls: [{ function: { name: 'get_weather', arguments: '{"city":' } }] } },
    '/v1',
    'Tool calls',
    /malformed/,
  ],
  [{ key: 'k' }, '/v1', 'Model server', /refuses the key.*LOCAL_API_KEY/],
  [{ prefix: '/api/v1' }, '/api', 'Model server', /404.*Try LLM_BASE_URL=\S+\/api\/v1/],
])('a model server with %j fails', async (options, path, name, message) => {
  const baseUrl = (await modelServer(options)).origin + path
  const model = {
    baseUrl,
    isChosenByUser: true,
    name: 'qwen3-4b-instruct',
    systemone: 'qwen3-4b-systemone',
    contextWindow: 32768,
  }
  const failures = (await modelFindings(model, homeLayout(tempDir()))).filter((finding) => finding.status === 'fail')
  expect(failures.map((finding) => [finding.name, `${finding.detail} ${finding.fix}`])).toEqual([
    [name, expect.stringMatching(message)],
  ])
})

test('too little disk is a finding', () => {
  expect(() => freeSpace(join(tempDir(), 'not/yet'), 1e9)).toThrow(/Only .* is free/)
})
