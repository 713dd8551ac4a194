import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { listen, sendJson } from '../../src/util/http.ts'
import { ask, openPage } from '../support/browser.ts'
import { ANY_HOST, edit, newMachine, read, realRegistry, registryAt, snapshot, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello, pack, toolSource, writePlugin } from '../support/plugins.ts'
import { startRegistry } from '../support/registry.ts'
import { openDshWeb } from '../support/web.ts'

function companion(name, version, range) {
  const tool = name.replaceAll('-', '_')
  const manifest = { version, peerDependencies: { '@deepseek-ai/dsh-tools': range } }
  return pack(writePlugin({ name, row: name, body: toolSource(tool, `'${tool} ${version}'`), manifest }))
}

test('a companion comes at its newest version that fits; the others get a line each', async () => {
  await using registry = await startRegistry([
    companion('pal', '1.0.0', '>=0.1.0-rc.1'),
    companion('pal', '1.1.0', '>=0.1.0-rc.1'),
    companion('pal', '2.0.0', '>=9'),
    companion('too-new', '1.0.0', '>=9'),
  ])
  const model = await startModel()
  const machine = newMachine({ ...registryAt(registry.url), LLM_BASE_URL: model.baseUrl })
  const packed = companion('packed', '1.0.0', '*').tarball
  const plugin = copyOfHello({ 'dsh-dev.yml': `companions: [pal, too-new, absent, "${packed}"]` })

  const installed = await machine.cli(['install', '--plugin', plugin])
  expect(installed.stdout.split('\n').filter((line) => line.startsWith('Skipped'))).toEqual([
    expect.stringMatching(/too-new.*needs @deepseek-ai\/dsh-tools >=9 \(the host has 0\./),
    expect.stringMatching(/absent.*registry does not have it/),
  ])
  const { page, stop } = await openDshWeb(machine)
  expect(await ask(page, 'call pal')).toContain('pal 1.1.0')
  expect(model.toolNames()).toContain('packed')
  await stop()

  writeFiles(plugin, { 'dsh-dev.yml': 'companions: []' })
  expect((await machine.cli(['install', '--plugin', plugin])).stdout).toContain('Unlinked pal')
  expect(read(machine.dshHome, 'profiles/web/package.json')).not.toContain('pal')
  expect(snapshot(join(machine.dshHome, 'profiles/web/dsh-dev/companions'))).toEqual({})
})

test('with no registry in reach, the default companions are skipped and the install goes on', async () => {
  const machine = newMachine(registryAt('http://127.0.0.1:9/'))
  const { status, stdout } = await machine.cli(['install', '--dry-run'])
  expect(status).toBe(0)
  expect(stdout).not.toContain('tinyfish')
  expect(stdout).toMatch(/@fractalsynapse\/dsh-chapters\. The package registry did not answer/)
})

test("the plugin's own dependencies are installed, and its own build script runs", async () => {
  const library = pack(
    writePlugin({ name: 'shout', files: { 'index.js': 'export default "LOUD"' }, manifest: { dsh: undefined } }),
  )
  await using registry = await startRegistry([library])
  const machine = newMachine({ ...ANY_HOST, ...registryAt(registry.url) })
  const plugin = writePlugin({
    head: "import loud from 'shout'",
    body: "if (loud !== 'LOUD') throw new Error(loud)",
    manifest: {
      main: 'out/index.js',
      dependencies: { shout: '^1' },
      scripts: { build: 'mkdir -p out && cp index.js out' },
    },
  })
  const installed = await machine.cli(['install', '--plugin', plugin], {
    env: { npm_config_cache: join(machine.dir, 'npm') },
  })
  expect(installed.status, installed.output).toBe(0)
  expect(read(plugin, 'out/index.js')).toContain('shout')
})

test("dsh-tinyfish-search fits the default host, and DSH's web_search goes through it", async () => {
  const asked = []
  await using tinyfish = await listen(
    createServer((request, response) => {
      asked.push([request.url, request.headers['x-api-key']])
      sendJson(response, 200, {
        results: [{ url: 'http://127.0.0.1:9/minnow', title: 'All about minnows', snippet: 'Small.' }],
      })
    }),
  )
  const machine = newMachine({ ...realRegistry, LLM_BASE_URL: (await startModel()).baseUrl })
  const config = `{ dsh-tinyfish-search: { baseURL: "http://127.0.0.1:${tinyfish.port}/" } }`
  const cwd = copyOfHello({ 'dsh-dev.yml': `companions: [dsh-tinyfish-search]\nconfig: ${config}` })
  const dev = machine.startCli(['dev', '--port', '0'], { cwd, env: { TINYFISH_API_KEY: 'fish-key' } })
  await dev.next(/The companion dsh-tinyfish-search changes DSH's rows web, tool-web/)
  const page = await openPage((await dev.next(/Open (\S+)\n/))[1])
  expect(await ask(page, 'call web_search {"queries":["minnow"]}')).toContain('All about minnows')
  expect(asked).toEqual([['/?query=minnow', 'fish-key']])

  // What a companion changes in the host is no drift of the plugin's.
  edit(join(cwd, 'src/index.ts'), 'Greet a person', 'Salute a person')
  const [warning] = await dev.next(/surface-watch: What the model can call[^]*To accept/)
  expect([warning.includes('{+Salute+}'), warning.includes('first-party')]).toEqual([true, false])
})
