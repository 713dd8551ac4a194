// Serves a small model with real vLLM on the CPU, with the Compose file's own arguments, and uses it as an author would.
// docs/real-vllm.md has the method.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, globSync, openSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { $ } from 'zx'
import { modelFindings } from '../src/doctor/model.ts'
import { homeLayout } from '../src/home/layout.ts'
import { listModels } from '../src/model/endpoint.ts'
import { modelSettings } from '../src/model/settings.ts'
import { readTape } from '../src/model/tape/file.ts'
import { TAPE_FOLDER } from '../src/model/tape/folder.ts'
import type { Finding } from '../src/report/finding.ts'
import { findingsText } from '../src/report/findings-text.ts'
import { lastLines } from '../src/report/terminal.ts'
import { tempFolder } from '../src/util/temp-folder.ts'
import { choosePort } from '../src/util/http.ts'
import { packagePath } from '../src/util/paths.ts'

const PYTHON = process.env.VLLM_PYTHON ?? 'python3'
const CPU_ENV = {
  VLLM_CPU_KVCACHE_SPACE: '1',
  VLLM_NO_USAGE_STATS: '1',
  VLLM_HOST_IP: '127.0.0.1',
  GLOO_SOCKET_IFNAME: 'lo',
}

using scratch = tempFolder()
const models = join(scratch.path, 'models')
await $({ stdio: 'inherit' })`${PYTHON} ${packagePath('scripts/real-vllm/make_models.py')} ${models}`
symlinkSync(packagePath('node_modules'), join(scratch.path, 'node_modules'))
const plugin = join(scratch.path, 'hello')
cpSync(packagePath('examples/hello'), plugin, {
  recursive: true,
  filter: (path) => !/\/(fixtures|reports|node_modules)$/.test(path),
})
cpSync(packagePath('scripts/real-vllm/trials'), join(plugin, 'tests/e2e'), { recursive: true })

async function serve(model: string): Promise<AsyncDisposable & { baseUrl: string }> {
  const env = { ...process.env, VLLM_MODEL_ID: join(models, model) }
  const { command } = (
    await $({ env })`docker compose -f ${packagePath('compose.vllm.yml')} config --format json`.json()
  ).services.vllm
  const port = await choosePort(0)
  // Only the address differs, and no graph is compiled.
  const args = [
    ...(command as string[]).filter((arg) => !/^--(host|port)=/.test(arg)),
    '--host=127.0.0.1',
    `--port=${port}`,
    '--enforce-eager',
  ]
  const log = join(scratch.path, `${model}.log`)
  const output = openSync(log, 'w')
  const child = spawn(PYTHON, ['-m', 'vllm.entrypoints.cli.main', 'serve', ...args], {
    env: { ...process.env, ...CPU_ENV },
    stdio: ['ignore', output, output],
  })
  const exited = once(child, 'exit')
  const baseUrl = `http://127.0.0.1:${port}/v1`
  console.log(`vllm serve ${args.join(' ')}`)
  while (!(await listModels({ baseUrl }).catch(() => undefined))) {
    assert.equal(child.exitCode, null, lastLines(readFileSync(log, 'utf8'), 30))
    await sleep(1000)
  }
  console.log(await listModels({ baseUrl }))
  return { baseUrl, [Symbol.asyncDispose]: async () => void (child.kill(), await exited) }
}

async function journeys(pattern: string, env: NodeJS.ProcessEnv): Promise<void> {
  await $({
    cwd: plugin,
    env: { ...process.env, ...env },
    stdio: 'inherit',
  })`npx playwright test --workers 1 ${pattern}`
}

async function doctor(baseUrl: string): Promise<Record<string, Finding>> {
  const findings = await modelFindings({ ...modelSettings(), baseUrl, isChosenByUser: true }, homeLayout(scratch.path))
  console.log(findingsText(findings))
  return Object.fromEntries(findings.map((finding) => [finding.name, finding]))
}

{
  await using server = await serve('SmolLM2-360M-Instruct')
  assert.match((await doctor(server.baseUrl)).SystemOne?.detail ?? '', /answers 501/)
  await journeys('greet|too-long', { E2E_MODEL: 'record', LLM_BASE_URL: server.baseUrl })
}
{
  await using server = await serve('random-qwen3')
  assert.equal((await doctor(server.baseUrl)).SystemOne?.status, 'ok')
  await journeys('decide', { E2E_MODEL: 'record', LLM_BASE_URL: server.baseUrl })
}
await journeys('.', { E2E_MODEL: 'replay' })
const sources = globSync(`${TAPE_FOLDER}/*/*.yml`, { cwd: plugin }).map(
  (tape) => readTape(join(plugin, tape)).recordedFrom,
)
assert.deepEqual(sources.toSorted(), ['SmolLM2-360M-Instruct', 'SmolLM2-360M-Instruct', 'random-qwen3'])
console.log('All of it was recorded from vLLM, and replays without it.')
