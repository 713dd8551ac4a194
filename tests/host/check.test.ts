import { expect, test } from 'vitest'
import { checkGitInstall } from '../../src/gates/check/package/git-install.ts'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { readPlugin } from '../../src/project/plugin.ts'
import { newMachine, realRegistry, registryAt } from '../support/machine.ts'
import { commitAll, writeBuiltPlugin, writePlugin } from '../support/plugins.ts'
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
  const { status, stdout } = await newMachine(registryAt('http://127.0.0.1:9/')).cli(['check'], { cwd })
  expect([status, stdout]).toEqual([3, expect.stringMatching(/FAIL +Install +The package registry did not answer/)])
})

test('hosts get a column each, and peer ranges are judged though the install fails', async () => {
  const cwd = writePlugin({ manifest: { peerDependencies: { '@deepseek-ai/dsh-tools': '>=9' } } })
  const { status, stdout } = await newMachine().cli(
    ['check', '--host-version', defaultVersion(), '--host-version', '6.0.0'],
    { cwd },
  )
  expect(stdout).toMatch(/^ +0\.\S+ +6\.0\.0\nPeer ranges +FAIL +-\nAPI +ok +-\nInstall +FAIL +-\n.*\nHost +- +FAIL$/m)
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/misses a peer range.*dsh-tools >=9[^]*not a published version/),
  ])
})

test.each([
  ['nothing', {}, 'fail'],
  ['a prepare script that builds nothing', { prepare: 'node -e 0' }, 'fail'],
  ['a prepare script, and a publish script that must not run', { prepare: 'dsh-dev build', publish: 'false' }, 'ok'],
])('an install from git, with ignored output and %s', async (_, scripts, status) => {
  const dir = writeBuiltPlugin({
    manifest: { scripts },
    files: {
      '.gitignore': 'lib',
      'lib/index.js': '',
      'README.md': '# Use\r\n\r\n`dsh plugin --profile web add https://github.com/someone/sample`\r\n',
    },
  })
  commitAll(dir)
  const [finding] = await checkGitInstall(readPlugin(dir), { files: ['lib/index.js'] })
  expect(finding).toMatchObject({
    status,
    detail: expect.stringMatching(status === 'ok' ? /allow its "prepare"/ : /\(README\.md:3\) lacks lib\/index\.js/),
  })
})

test('a prepare script that builds nothing does not excuse a chunk that is not committed', async () => {
  const dir = writeBuiltPlugin({
    manifest: { scripts: { build: 'false', prepare: 'node -e 0' } },
    files: {
      '.gitignore': 'chunk.js',
      'lib/index.js': '',
      'lib/chunk.js': '',
      'README.md': 'dsh plugin add \\\r\n  github:someone/sample',
    },
  })
  commitAll(dir)
  expect(await checkGitInstall(readPlugin(dir), { files: ['lib/index.js', 'lib/chunk.js'] })).toMatchObject([
    { status: 'fail', detail: expect.stringContaining('lacks lib/chunk.js') },
  ])
})
