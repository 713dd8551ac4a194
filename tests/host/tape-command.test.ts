import { join } from 'node:path'
import { expect, test } from 'vitest'
import { callOnRequest } from '../../src/model/scripted.ts'
import { newMachine, read, snapshot } from '../support/machine.ts'
import { startModel } from '../support/model.ts'

async function startTape(machine, ...args) {
  const proxy = machine.startCli(['tape', ...args, '--dir', 'tapes'])
  const [url] = await proxy.next(/http:\S+\/v1(?=\n)/)
  const ask = (cwd, prompt) => {
    const messages = [
      { role: 'system', content: `Your working directory is ${cwd}.` },
      { role: 'user', content: prompt },
    ]
    const body = JSON.stringify({ model: 'm', messages, tools: [{ function: { name: 'read' } }] })
    return fetch(`${url}/chat/completions`, { method: 'POST', body })
  }
  return { ...proxy, ask }
}

test('the proxy alone records, replays in another folder, and fails on a miss', async () => {
  const model = await startModel(callOnRequest)
  const machine = newMachine({ MY_API_KEY: 'very-secret' })
  const recording = await startTape(machine, 'record', '--upstream', model.baseUrl)
  await recording.ask('/first', 'call read {"path":"/first/a","key":"very-secret"}')
  expect((await recording.stop('SIGINT')).status).toBe(0)
  expect(read(machine.dir, 'tapes/tape.yml')).toContain('recordedFrom: scripted')
  expect(read(machine.dir, 'tapes/tape.yml')).not.toMatch(/first|very-secret/)

  const replay = await startTape(machine, 'replay')
  expect(await (await replay.ask('/second', 'call read {"path":"/second/a","key":"very-secret"}')).text()).toContain(
    '/second/a',
  )
  expect((await replay.stop('SIGINT')).status).toBe(0)

  const missing = await startTape(machine, 'replay')
  expect((await missing.ask('/second', 'call write')).status).toBe(404)
  expect(await missing.stop('SIGINT')).toMatchObject({ status: 1, stderr: expect.stringContaining('{+write+}') })
  expect(JSON.parse(read(machine.dir, 'reports/tape-journal.json'))).toMatchObject([{ answeredBy: null }])
  expect((await (await startTape(machine, 'replay')).stop('SIGINT')).stderr).toContain('never asked for')
  expect(model.requests).toHaveLength(1)

  const tapes = snapshot(join(machine.dir, 'tapes'))
  const broken = await startTape(machine, 'record', '--upstream', 'http://127.0.0.1:9')
  await broken.ask('/first', 'hello')
  expect((await broken.stop('SIGINT')).status).toBe(1)
  const killed = await startTape(machine, 'record', '--upstream', model.baseUrl)
  await killed.ask('/first', 'hello')
  await killed.stop('SIGKILL')
  expect(snapshot(join(machine.dir, 'tapes'))).toEqual(tapes)
})

test.each([500, 401])('an upstream that answers %i half-way leaves the old tape', async (status) => {
  const model = await startModel((request) =>
    JSON.stringify(request).includes('trouble') ? { error: { status, message: 'no luck' } } : 'Fine.',
  )
  const machine = newMachine()
  const record = async (...prompts) => {
    const proxy = await startTape(machine, 'record', '--upstream', model.baseUrl)
    for (const prompt of prompts) await proxy.ask('/first', prompt)
    return proxy.stop('SIGINT')
  }
  await record('hello')
  const good = snapshot(join(machine.dir, 'tapes'))
  expect(await record('hello again', 'trouble')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`answered ${status}`),
  })
  expect(snapshot(join(machine.dir, 'tapes'))).toEqual(good)
})
