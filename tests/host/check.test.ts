import { expect, test } from 'vitest'
import { lockedVersion } from '../../src/host/store.ts'
import { HOST_MEASURED, newMachine, realRegistry } from '../support/machine.ts'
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
    ['check', '--host-version', lockedVersion(), '--host-version', '6.0.0'],
    { cwd },
  )
  expect(stdout).toMatch(/^ +0\.\S+ +6\.0\.0$/m)
  expect(stdout).toMatch(/^call say +ok +-\ncall read +ok[^]*^Unload +ok +-\nRemove +ok +-\nHost +- +FAIL$/m)
  expect(stdout.match(/^FAIL.*/gm)).toEqual([expect.stringContaining('not a published version')])
  expect(status).toBe(1)
})

test('it says why the published dsh-tinyfish-search 0.3.0 does not work on this host', async () => {
  const { status, stdout } = await newMachine(realRegistry).cli(['check', '--json'], {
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
