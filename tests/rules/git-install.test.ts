import { expect, test } from 'vitest'
import { tryGitInstall } from '../../src/gates/check/package/git-install.ts'
import { readPlugin } from '../../src/project/plugin.ts'
import { judgeStage } from '../../src/rules/stages.ts'
import { writeFiles } from '../support/machine.ts'
import { commitAll, writeBuiltPlugin } from '../support/plugins.ts'

const README = '# Use\r\n\r\n`dsh plugin --profile web add https://github.com/someone/sample`\r\n'

function committedPlugin(scripts, files) {
  const dir = writeBuiltPlugin({ manifest: { scripts }, files: { 'lib/index.js': '', 'README.md': README, ...files } })
  commitAll(dir)
  return dir
}

async function findingsOf(dir, files = ['lib/index.js']) {
  const gitInstalls = await tryGitInstall(readPlugin(dir), { files })
  return judgeStage('package', { dependencies: [], gitInstalls }).filter(({ name }) =>
    /^(Git install|The rest)$/.test(name),
  )
}

test.each([
  ['nothing', {}],
  ['a prepare script that builds nothing', { prepare: 'node -e 0' }],
])('ignored output and %s give an empty install', async (_, scripts) => {
  expect(await findingsOf(committedPlugin(scripts, { '.gitignore': 'lib' }))).toMatchObject([
    { code: 'GIT_INSTALL_EMPTY', file: 'README.md', line: 3, detail: expect.stringContaining('lib/index.js') },
  ])
})

test('a prepare script that builds passes, and the publish script is not run', async () => {
  const dir = committedPlugin({ prepare: 'dsh-dev build', publish: 'false' }, { '.gitignore': 'lib' })
  expect(await findingsOf(dir)).toMatchObject([{ status: 'ok', detail: expect.stringContaining('"prepare"') }])
})

test('a prepare script that builds nothing does not excuse a chunk that is not committed', async () => {
  const files = {
    '.gitignore': 'chunk.js',
    'lib/chunk.js': '',
    'README.md': 'dsh plugin add \\\r\n  github:someone/sample',
  }
  const dir = committedPlugin({ build: 'false', prepare: 'node -e 0' }, files)
  expect(await findingsOf(dir, ['lib/index.js', 'lib/chunk.js'])).toMatchObject([
    { code: 'GIT_INSTALL_EMPTY', detail: expect.stringContaining('lib/chunk.js') },
  ])
})

test('committed output passes until it differs from what was checked', async () => {
  const dir = committedPlugin({ build: 'false' })
  expect(await findingsOf(dir)).toMatchObject([{ status: 'ok' }])
  writeFiles(dir, { 'lib/index.js': 'export const newer = true' })
  expect(await findingsOf(dir)).toMatchObject([{ code: 'GIT_INSTALL_STALE', status: 'warn' }])
})

test('outside a repository it is not checked', async () => {
  const dir = writeBuiltPlugin({ files: { 'README.md': README } })
  expect(await findingsOf(dir)).toMatchObject([
    { status: 'skipped', notChecked: ['GIT_INSTALL_EMPTY', 'GIT_INSTALL_STALE'] },
  ])
})
