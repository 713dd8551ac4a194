import { readdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { readTape } from '../../src/model/tape/file.ts'
import { ANY_HOST, edit, newMachine, read, snapshot, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello } from '../support/plugins.ts'

/** Loaded into the command: it dies just before its nth rename (to DIE_ON, if set), which is how every file is put in place. */
const KILLER = `
  const fs = require('node:fs')
  let left = Number(process.env.DIE_AT)
  delete process.env.NODE_OPTIONS
  const { renameSync } = fs
  const counts = (to) => !process.env.DIE_ON || to === process.env.DIE_ON
  fs.renameSync = (...args) => (counts(args[1]) && left-- === 0 ? process.kill(process.pid, 'SIGKILL') : renameSync(...args))
  require('node:module').syncBuiltinESMExports()
`

function killable(machine) {
  writeFiles(machine.dir, { 'killer.cjs': KILLER })
  return (at) => ({ NODE_OPTIONS: `--require ${join(machine.dir, 'killer.cjs')}`, DIE_AT: String(at) })
}

/** What a kill may leave, and nothing reads: the draft of a file, and the state folder with its backups. */
const LITTER = /\.(yml|json)\.\d+$|\.dsh\/dsh-dev$/

/** The next run would wait some seconds to be sure that the owner is dead. */
const skipLockWait = (...path) => rmSync(join(...path), { recursive: true, force: true })

test(
  'install, killed before any one of its writes, can be taken back whole or finished',
  { timeout: 300_000 },
  async () => {
    const machine = newMachine(ANY_HOST)
    const dieAt = killable(machine)
    const cwd = copyOfHello({ 'dsh-dev.yml': 'companions: []' })
    await machine.cli(['build'], { cwd })
    writeFiles(machine.dshHome, {
      'profiles/web/package.json':
        '{"dsh":{"profile":{"bundles":["@deepseek-ai/dsh-base","@deepseek-ai/dsh-web-app"]}}}',
      'profiles/web/cordis.patch.yml': '# mine\n- insert:\n  - { id: hello, name: dsh-hello }\n',
    })
    const original = snapshot(machine.dshHome)
    const install = (env) => machine.cli(['install', '--adopt-existing'], { cwd, env })

    let step = 0
    const isWriting = ({ signal, stderr }) => signal && !stderr.includes('Checking that')
    for (; isWriting(await install(dieAt(step))); step++) {
      skipLockWait(machine.dshHome, 'dsh-dev/install.lock')
      expect((await machine.cli(['uninstall'])).status).toBe(0)
      expect(snapshot(machine.dshHome, LITTER), `killed at ${step}`).toEqual(original)
    }
    expect(step).toBeGreaterThan(7)

    skipLockWait(machine.dshHome, 'dsh-dev/install.lock')
    await machine.cli(['uninstall'])
    const killed = await install(dieAt(Math.ceil(step / 2)))
    expect(killed.signal, killed.output).toBe('SIGKILL')
    expect(snapshot(machine.dshHome, LITTER)).not.toEqual(original)
    const finished = await install()
    expect(finished.status, finished.output).toBe(0)
  },
)

test('a recording, killed before any one of its writes, leaves the old tape whole', async () => {
  const machine = newMachine()
  const dieAt = killable(machine)
  const model = await startModel()
  const record = async (word, env) => {
    const proxy = machine.startCli(['tape', 'record', '--dir', 'tapes', '--upstream', model.baseUrl], { env })
    const [url] = await proxy.next(/http:\S+\/v1(?=\n)/)
    const body = {
      model: 'm',
      messages: [{ role: 'system', content: word.repeat(500) }],
      tools: [{ function: { name: word } }],
    }
    await (await fetch(`${url}/chat/completions`, { method: 'POST', body: JSON.stringify(body) })).text()
    const { signal } = await proxy.stop('SIGINT')
    skipLockWait(machine.dir, 'tapes/shared.lock')
    return signal
  }
  const toolOnTape = () => readTape(join(machine.dir, 'tapes/tape.yml')).exchanges[0].request.tools[0].function.name
  await record('old')
  let step = 0
  for (; await record('new', dieAt(step)); step++) expect(toolOnTape()).toBe('old')
  expect([step, toolOnTape()]).toEqual([3, 'new'])
  expect(Object.keys(snapshot(join(machine.dir, 'tapes'), LITTER))).toHaveLength(4)
})

test('--update, killed as it writes, leaves the old baseline whole', async () => {
  const machine = newMachine()
  const cwd = copyOfHello()
  const path = join(cwd, '.dsh-dev/surface.json')
  const before = read(path)
  edit(join(cwd, 'src/index.ts'), 'Greet a person', 'Salute a person')
  await machine.cli(['build'], { cwd })
  const killed = await machine.cli(['surface', '--update'], { cwd, env: { ...killable(machine)(0), DIE_ON: path } })
  const [draft] = readdirSync(dirname(path)).filter((name) => LITTER.test(name))
  expect([killed.signal, read(dirname(path), draft)]).toEqual(['SIGKILL', expect.stringContaining('Salute a person')])
  expect(read(path)).toBe(before)
})
