import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { buildAll } from '../../src/build/build.ts'
import { readManifest } from '../../src/project/plugin.ts'
import { read, snapshot, tempDir, writeFiles } from '../support/machine.ts'
import { commitAll } from '../support/plugins.ts'

const MAKE = (text) => `import fs from 'node:fs'\nfs.writeFileSync('lib/index.js', String(${text}))`

/** A package in a repository. `build` builds it if it must, and tells the output and how many builds there have been. */
function builder(scripts, files, { main = 'lib/index.js', isRepository = true } = {}) {
  const root = tempDir()
  vi.stubEnv('XDG_CACHE_HOME', tempDir())
  onTestFinished(() => void vi.unstubAllEnvs())
  const prebuild = 'mkdir -p lib && printf x >> builds.log'
  const dir = writeFiles(join(root, 'plugin'), {
    '../.gitignore': 'lib\n*.log\n.env\ndownloads\n',
    'package.json': { name: 'dsh-sample', version: '1.0.0', main, scripts: { prebuild, ...scripts } },
    'src/index.ts': '',
    ...files,
  })
  if (isRepository) commitAll(root)
  const build = async (run) => {
    await buildAll([{ dir, manifest: readManifest(dir) }], run)
    return [read(dir, main), read(dir, 'builds.log').length]
  }
  return { dir, build }
}

test.each([
  ['a document that a pattern names', 'README.md', { build: 'cat *.md > lib/index.js' }, {}],
  ['one that a shell script names', 'docs/a.txt', { build: 'sh make.sh' }, { 'make.sh': 'cat docs/* > lib/index.js' }],
  ['a path that a native tool computes', '.data/a', { build: 'cat "$(echo .da)ta/a" > lib/index.js' }, {}],
  ['a file elsewhere in the repository', '../words/a', { build: 'cat ../w*/a > lib/index.js' }, {}],
  ['a fixture of the tests', 'tests/a', { build: 'cat t*/a > lib/index.js' }, {}],
  ['an ignored .env', '.env', { build: 'cat .e* > lib/index.js' }, {}],
])('another build follows %s, and does not run again with nothing changed', async (_what, input, scripts, files) => {
  const { dir, build } = builder(scripts, { ...files, [input]: 'one' })
  expect([await build(), await build()]).toEqual([
    ['one', 1],
    ['one', 1],
  ])
  writeFiles(dir, { [input]: 'two' })
  expect(await build()).toEqual(['two', 2])
})

test('another build follows a file that comes or goes, and a folder behind a link', async () => {
  const { dir, build } = builder({ build: 'cat docs/* > lib/index.js' }, { 'docs/a': 'a' })
  expect(await build()).toEqual(['a', 1])
  writeFiles(dir, { 'docs/b': 'b' })
  expect(await build()).toEqual(['ab', 2])
  rmSync(join(dir, 'docs'), { recursive: true })
  const outside = writeFiles(tempDir(), { c: 'c' })
  symlinkSync(outside, join(dir, 'docs'))
  expect(await build()).toEqual(['c', 3])
  writeFiles(outside, { c: 'C' })
  expect(await build()).toEqual(['C', 4])
})

test('another build follows a variable that only its tool names', async () => {
  const tool = writeFiles(tempDir(), { 'tool.mjs': MAKE("process.env.FLAVOUR ?? 'none'") })
  const { build } = builder({ build: `node ${tool}/tool.mjs` }, {})
  expect(await build()).toEqual(['none', 1])
  vi.stubEnv('FLAVOUR', 'mint')
  expect(await build()).toEqual(['mint', 2])
})

test('output that has been changed or deleted is built again', async () => {
  const { dir, build } = builder({ build: 'printf good > lib/index.js' }, {})
  await build()
  writeFiles(dir, { 'lib/index.js': 'edit' })
  expect(await build()).toEqual(['good', 2])
  rmSync(join(dir, 'lib'), { recursive: true })
  expect(await build()).toEqual(['good', 3])
})

test('a folder that git ignores is not looked into', async () => {
  // Whoever read this file would go on to count the one that it names.
  const outside = writeFiles(tempDir(), { 'far.js': 'one' })
  const { dir, build } = builder({ build: 'printf good > lib/index.js' }, {})
  writeFiles(dir, { 'downloads/a.js': `import '${'../'.repeat(9)}${outside}/far.js'` })
  await build()
  writeFiles(dir, { 'downloads/model.bin': 'new' })
  writeFiles(outside, { 'far.js': 'two' })
  expect(await build()).toEqual(['good', 1])
})

test('outside a repository it builds once for each run', async () => {
  const { build } = builder({ build: 'printf good > lib/index.js' }, {}, { isRepository: false })
  const counts = []
  for (const run of ['first', 'first', 'second', undefined, undefined]) counts.push((await build(run))[1])
  expect(counts).toEqual([1, 1, 2, 3, 4])
})

test('a save during the build is not taken for what it read', async () => {
  const { build } = builder(
    { build: 'cp docs/a lib/index.js && (grep -q two docs/a || printf two > docs/a)' },
    { 'docs/a': 'one' },
  )
  expect([await build(), await build(), await build()]).toEqual([
    ['one', 1],
    ['two', 2],
    ['two', 2],
  ])
})

test('an edit that the build read, and that was undone before its end, is not left in the output', async () => {
  const make =
    'test -e lib/index.js || { printf edited > src/a; cp src/a lib/index.js; printf kept > src/a; exit; }; cp src/a lib/index.js'
  const { build } = builder({ build: 'sh make.sh' }, { 'make.sh': make, 'src/a': 'kept' })
  expect([await build(), await build(), await build()]).toEqual([
    ['edited', 1],
    ['kept', 2],
    ['kept', 2],
  ])
})

test.each([true, false])(
  'plain JavaScript outside src/ is built, though there is output (in git: %s)',
  async (isRepository) => {
    const { dir, build } = builder(
      { build: 'cp source/a.js lib/index.js' },
      { 'source/a.js': 'new', 'lib/index.js': 'old' },
      { isRepository },
    )
    rmSync(join(dir, 'src'), { recursive: true })
    expect(await build()).toEqual(['new', 1])
  },
)

test('a failed build costs no source that a link in its output leads to', async () => {
  const { dir, build } = builder(
    { build: 'ln -sfn ../src/skills lib/skills && false' },
    { 'src/skills/a.md': 'mine', 'lib/index.js': 'old' },
  )
  await expect(build()).rejects.toThrow('failed')
  expect(snapshot(join(dir, 'src/skills'))).toEqual({ 'a.md': 'mine' })
})

test('output is not put back through a link', async () => {
  const { dir, build } = builder(
    { build: 'rm -rf lib/* && ln -s ../src/skills lib/skills && false' },
    { 'lib/skills/old.md': 'old', 'lib/index.js': 'old' },
  )
  mkdirSync(join(dir, 'src/skills'))
  await expect(build()).rejects.toThrow('failed')
  expect([existsSync(join(dir, 'src/skills/old.md')), read(dir, 'lib/index.js')]).toEqual([false, 'old'])
})

test('after a failed build, what is missing of its output is back, and all that was written meanwhile stays', async () => {
  const make = 'rm lib/gone.js; printf half > lib/index.js; printf mine > lib/helper.js; false'
  const { dir, build } = builder({ build: make }, { 'lib/index.js': 'old', 'lib/gone.js': 'old' })
  await expect(build()).rejects.toThrow('failed')
  expect(snapshot(join(dir, 'lib'))).toEqual({ 'gone.js': 'old', 'helper.js': 'mine', 'index.js': 'half' })
})

test('a failed build leaves the edits beside its output folder', async () => {
  const { dir, build } = builder(
    { build: 'printf saved > server/src/a.js; rm server/src/b.js; false' },
    { 'server/src/a.js': 'old', 'server/src/b.js': 'old', 'server/dist/index.js': 'old' },
    { main: 'server/dist/index.js' },
  )
  await expect(build()).rejects.toThrow('failed')
  expect(snapshot(join(dir, 'server/src'))).toEqual({ 'a.js': 'saved' })
})

test('a save to package.json during an install stays', async () => {
  const { dir, build } = builder(
    { build: 'touch lib/index.js', postinstall: 'npm pkg set description=saved' },
    { '../near/package.json': { name: 'near', version: '1.0.0' } },
  )
  writeFiles(dir, { 'package.json': { ...readManifest(dir), dependencies: { near: 'file:../near' } } })
  await build()
  expect(readManifest(dir).description).toBe('saved')
})
