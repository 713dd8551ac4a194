// Checks compose.vllm.yml's command line, and what DSH sends, against the pinned vLLM release. Needs no GPU.
// Usage: npm run check:vllm. It needs `docker compose` and uv, and installs 7 GB into the cache,
// unless VLLM_PYTHON names a Python that has that release.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { $ } from 'zx'
import type { ChatRequest } from '../src/model/chat.ts'
import { callOnRequest, serveScript } from '../src/model/scripted.ts'
import { resolveProject } from '../src/project/project.ts'
import { setUp } from '../src/runtime/setup.ts'
import { startThrowaway } from '../src/runtime/throwaway.ts'
import { jsonText, writeText } from '../src/util/files.ts'
import { tempFolder } from '../src/util/temp-folder.ts'
import { cachePath, packagePath } from '../src/util/paths.ts'

async function requestsOfOneTurn(): Promise<ChatRequest[]> {
  const requests: ChatRequest[] = []
  const setup = await setUp(resolveProject({ plugin: packagePath('examples/hello') }))
  await using model = await serveScript((request) => (requests.push(request), callOnRequest(request)))
  await using dsh = await startThrowaway({ ...setup, modelUrl: model.baseUrl })
  await dsh.probe.runTurn({ prompt: 'call greet {"name":"Ada"}', cwd: dsh.workspace })
  return requests
}

async function installVllm(version: string): Promise<string> {
  const python = cachePath(`vllm-${version}/bin/python`)
  if (!existsSync(python)) await $`uv venv ${cachePath(`vllm-${version}`)}`
  await $({ verbose: true })`uv pip install --quiet --python ${python} vllm==${version}`
  return python
}

const { image, command } = (await $`docker compose -f ${packagePath('compose.vllm.yml')} config --format json`.json())
  .services.vllm
const version = image.split(':v').at(-1)
using scratch = tempFolder()
const job = join(scratch.path, 'job.json')
writeText(job, jsonText({ version, argv: command, requests: await requestsOfOneTurn() }))
const python = process.env.VLLM_PYTHON ?? (await installVllm(version))
process.exitCode =
  (await $({ stdio: 'inherit', nothrow: true })`${python} ${packagePath('scripts/vllm_probe.py')} ${job}`).exitCode ?? 1
