import { expect, test } from 'vitest'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { check } from '../support/check.ts'
import { ANY_HOST, UNMEASURED, freePort, newMachine, realRegistry, registryAt } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'
import { publishedPackage } from '../support/published.ts'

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
      expect.stringMatching(/no method settings\.installSection/),
      expect.stringMatching(/swallowed an error.*is not a function/),
    ],
  ])
})

test("a registry that is down is the machine's fault, not the plugin's", async () => {
  const cwd = writePlugin({
    manifest: { dependencies: { 'left-pad': '1' } },
    files: { 'node_modules/left-pad/package.json': { version: '1.0.0' } },
  })
  const { status, stdout } = await newMachine({ ...ANY_HOST, ...registryAt('http://127.0.0.1:9/') }).cli(['check'], {
    cwd,
  })
  expect([status, stdout]).toEqual([3, expect.stringMatching(/FAIL +Install +The package registry did not answer/)])
})

test('hosts get a column each, and peer ranges are judged though the install fails', async () => {
  const cwd = writePlugin({ manifest: { peerDependencies: { '@deepseek-ai/dsh-tools': '>=9' } } })
  const { status, stdout, stderr } = await newMachine({ GITHUB_ACTIONS: 'true' }).cli(
    ['check', '--host-version', defaultVersion(), '--host-version', '6.0.0'],
    { cwd },
  )
  expect(stderr).toMatch(/^::error file=package\.json,line=\d\d,title=PEER_MISSED/m)
  expect(stdout).toMatch(/^ +0\.\S+ +6\.0\.0\nPeer ranges +FAIL +-\nAPI +ok +-\nInstall +FAIL +-\n.*\nHost +- +FAIL$/m)
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/misses a peer range.*dsh-tools >=9[^]*not a published version/),
  ])
})

test('a fixed port passes, though its hosts cannot run side by side', async () => {
  const cwd = writePlugin({
    head: "import { createServer } from 'node:net'",
    body: `ctx.effect(() => {
  const server = createServer().listen(${await freePort()}, '127.0.0.1')
  return () => void server.close()
})`,
  })
  const { status, findings, output } = await check(cwd, [], { ...ANY_HOST, ...UNMEASURED })
  expect(findings.filter((one) => one.status !== 'ok')).toEqual([])
  expect(status, output).toBe(0)
})

test('a prompt that cannot be put together stops surface', async () => {
  const text = "() => { throw new Error('no luck') }"
  const body = `ctx.inject(['systemPrompt'], ({ systemPrompt }) => systemPrompt.section({ name: 'a', order: 1, text: ${text} }))`
  const { status, stdout } = await newMachine().cli(['surface', '--json'], { cwd: writePlugin({ body }) })
  expect([status, JSON.parse(stdout).error]).toMatchObject([
    1,
    { code: 'VIEW_FAILED', message: expect.stringContaining('no luck') },
  ])
})
