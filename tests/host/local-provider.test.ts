import { createServer, request as forward } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { listen } from '../../src/util/http.ts'
import { ask } from '../support/browser.ts'
import { newMachine, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { callApi, openDshWeb } from '../support/web.ts'

/** Cuts Node's own limit on a silent server from 300 s to 0.1 s. */
const IMPATIENT_NODE = `
  new Headers()
  const key = Symbol.for('undici.globalDispatcher.2')
  globalThis[key] = new globalThis[key].constructor({ headersTimeout: 100, bodyTimeout: 100 })
`

test('a model that is silent for longer than fetch allows is not cut off, and a key stored later is sent', async () => {
  const model = await startModel()
  const keys = []
  const slow = await listen(
    createServer((request, response) => {
      keys.push(request.headers.authorization)
      const relay = (answer) => setTimeout(() => answer.pipe(response.writeHead(200, answer.headers)), 2000)
      request.pipe(forward(new URL(request.url, model.baseUrl), { method: 'POST', headers: request.headers }, relay))
    }),
  )
  onTestFinished(() => slow[Symbol.asyncDispose]())
  const machine = newMachine({ LLM_BASE_URL: `http://127.0.0.1:${slow.port}` })
  await machine.cli(['install'])
  writeFiles(machine.dir, { 'impatient.cjs': IMPATIENT_NODE })
  const { page, url } = await openDshWeb(machine, { NODE_OPTIONS: `--require "${join(machine.dir, 'impatient.cjs')}"` })

  expect(await ask(page, 'hello')).toContain('scripted model')
  expect([model.requests.length, keys.at(-1)]).toEqual([1, 'Bearer none'])

  await callApi(url, 'credentials/set', { ref: 'LOCAL_API_KEY', value: 'stored-key' })
  await ask(page, 'again')
  expect(keys.at(-1)).toBe('Bearer stored-key')
})
