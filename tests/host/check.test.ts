import { expect, test } from 'vitest'
import { defaultVersion } from '../../src/dsh/acquire/locks.ts'
import { FIRST_HOST } from '../../src/dsh/adapter/traits.ts'
import { HOST_MEASURED, newMachine, realRegistry, registryAt } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'
import { publishedPackage } from '../support/published.ts'

test('a plugin that cleans up passes, with its config and calls; hosts get a column each', async () => {
  const cwd = writePlugin({
    head: "import { createServer } from 'node:net'",
    body: `ctx.effect(() => { const server = createServer().listen(0, '127.0.0.1'); return () => void server.close() })
      ctx.inject(['maybe'], () => {})
      ${toolSource('say', 'config.word + args.text')}`,
    files: {
      'dsh-dev.yml': `config: { sample: { word: ab } }
optionalServices: [maybe]
calls:
  - { tool: say, args: { text: c }, expect: { equals: abc, matches: ^a } }
  - { tool: read, args: { file_path: absent.txt }, expect: { error: true } }`,
    },
  })
  const { status, stdout } = await newMachine(HOST_MEASURED).cli(
    ['check', '--host-version', defaultVersion(), '--host-version', '6.0.0'],
    { cwd },
  )
  expect(stdout).toMatch(/^ +0\.\S+ +6\.0\.0$/m)
  expect(stdout).toMatch(/^call say +ok +-\ncall read +ok[^]*^Unload +ok +-\nRemove +ok +-\nHost +- +FAIL$/m)
  expect(stdout.match(/^FAIL.*/gm)).toEqual([expect.stringContaining('not a published version')])
  expect(status).toBe(1)
})

test('it says why the published dsh-tinyfish-search 0.3.0 does not work on the oldest host', async () => {
  const { status, stdout } = await newMachine(realRegistry).cli(['check', '--json', '--host-version', FIRST_HOST], {
    cwd: publishedPackage('dsh-tinyfish-search@0.3.0'),
  })
  const { findings, hosts } = JSON.parse(stdout)
  const failures = [...findings, ...hosts.flatMap((host) => host.findings)].filter(
    (finding) => finding.status === 'fail',
  )
  expect([status, failures.map((finding) => finding.detail)]).toEqual([
    1,
    [
      expect.stringMatching(/misses a peer range.*>=0\.1\.2-alpha/),
      expect.stringMatching(/swallowed an error.*is not a function/),
    ],
  ])
})

test("a registry that is down is the machine's fault, not the plugin's", async () => {
  const cwd = writePlugin({
    manifest: { dependencies: { 'left-pad': '1' } },
    files: { 'node_modules/left-pad/package.json': { version: '1.0.0' } },
  })
  const { status, stdout } = await newMachine(registryAt('http://127.0.0.1:9/')).cli(['check'], { cwd })
  expect([status, stdout]).toEqual([3, expect.stringMatching(/FAIL +Install +The package registry did not answer/)])
})
