import { join } from 'node:path'
import { installPackages } from '../../src/host/acquire/pnpm.ts'
import type { ChatRequest } from '../../src/model/chat.ts'
import { serveScript } from '../../src/model/scripted.ts'
import { writeTape } from '../../src/model/tape/file.ts'
import { normalize } from '../../src/model/tape/normalize.ts'
import { resolveProject } from '../../src/project/project.ts'
import { setUp } from '../../src/runtime/setup.ts'
import { startThrowaway } from '../../src/runtime/throwaway.ts'
import { jsonText, writeText } from '../../src/util/files.ts'
import { choosePort } from '../../src/util/http.ts'
import { makeFolderOnce } from '../../src/util/lock.ts'
import { cachePath } from '../../src/util/paths.ts'
import { type Fixture, DSH_DEV, makeFixture } from './fixture.ts'
import { type Row, type Started, medians, peakMib, start, timed } from './measure.ts'

const AIMOCK = '@copilotkit/aimock@1.44'
/** Each exchange plays once, so this is also the most requests that can be timed. */
const USUAL_EXCHANGES = 50
const LONGEST_TAPE = 5000
const ANSWER = 'Hello, Ada! That is what the tool said.'

export async function benchTapes(scale: number): Promise<Row[]> {
  using fixture = await makeFixture(1)
  const real = await realRequest(fixture)
  const request = (number: number): ChatRequest => ({
    ...real,
    messages: [...real.messages, { role: 'user', content: `question ${number}.` }],
  })
  const count = USUAL_EXCHANGES * scale
  await using usual = await startReplay(fixture, 'usual', count, request)
  await using large = await startReplay(fixture, 'large', count * 100, request)
  await using aimock = await startAimock(fixture, count)

  // From the end of the tape, where a search from the start would be slowest.
  const asker = (url: string, total: number) => {
    let asked = 0
    return (): Promise<number> => {
      const options = {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(request(total - ++asked)),
      }
      return timed(async () => {
        const response = await fetch(`${url}/chat/completions`, options)
        if (!(await response.text()).includes('[DONE]')) throw new Error(`${url} answered ${response.status}`)
      })
    }
  }
  const runs = {
    usual: asker(usual.url, count),
    large: asker(large.url, count * 100),
    aimock: asker(aimock.url, count),
  }
  await medians(runs, 10)
  const ms = await medians(runs, USUAL_EXCHANGES - 10)
  const memory = (server: Started): Promise<number> => peakMib(async () => {}, server.child.pid)
  return [
    {
      name: `Replay, ${count} exchanges`,
      ms: ms.usual,
      baseline: 'aimock',
      baselineMs: ms.aimock,
      target: 0.5,
      peakMib: await memory(usual),
    },
    {
      name: `Replay, ${count * 100} exchanges`,
      ms: ms.large,
      baseline: 'the row above',
      baselineMs: ms.usual,
      target: 1.2,
      peakMib: await memory(large),
    },
  ]
}

/** What DSH sends for a first step. */
async function realRequest({ plugin }: Fixture): Promise<ChatRequest> {
  const requests: ChatRequest[] = []
  await using model = await serveScript((request) => {
    requests.push(request)
    return ANSWER
  })
  await using dsh = await startThrowaway({ ...(await setUp(resolveProject({ plugin }))), modelUrl: model.baseUrl })
  await dsh.probe.runTurn({ prompt: 'Hello', cwd: dsh.workspace })
  return requests.find((request) => request.tools?.length) as ChatRequest
}

async function startReplay(
  { root, env }: Fixture,
  name: string,
  count: number,
  request: (number: number) => ChatRequest,
): Promise<Started & { url: string }> {
  const { request: masked } = normalize(request(0), { known: {}, patterns: {} })
  const reply = { choices: [{ message: { role: 'assistant', content: ANSWER }, finish_reason: 'stop' }] }
  const exchanges = Array.from({ length: count }, (_, number) => {
    return {
      request: { ...masked, messages: [...masked.messages.slice(0, -1), ...request(number).messages.slice(-1)] },
      reply,
    }
  })
  for (let at = 0; at < count; at += LONGEST_TAPE)
    await writeTape(join(root, name, `${at}.yml`), {
      recordedFrom: 'scripted',
      exchanges: exchanges.slice(at, at + LONGEST_TAPE),
    })
  const server = start([DSH_DEV, 'tape', 'replay', '--dir', name], env, root)
  return { ...server, url: await server.next(/http:\S+\/v1/) }
}

async function startAimock({ root, env }: Fixture, count: number): Promise<Started & { url: string }> {
  const folder = cachePath('libraries', 'aimock')
  await makeFolderOnce(folder, (draft) => installPackages([AIMOCK], draft))
  const fixtures = Array.from({ length: count }, (_, number) => ({
    match: { userMessage: `question ${number}.` },
    response: { content: ANSWER },
  }))
  writeText(join(root, 'aimock.json'), jsonText({ fixtures }))
  const port = await choosePort(0)
  const server = start(
    [
      join(folder, 'node_modules/.bin/llmock'),
      '--strict',
      '--host',
      '127.0.0.1',
      '--port',
      String(port),
      '--fixtures',
      'aimock.json',
    ],
    env,
    root,
  )
  await server.next(/listening/i)
  return { ...server, url: `http://127.0.0.1:${port}/v1` }
}
