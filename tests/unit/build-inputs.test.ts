import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { buildAll } from '../../src/build/build.ts'
import { readManifest } from '../../src/project/plugin.ts'
import { read, tempDir, writeFiles } from '../support/machine.ts'

const MAKE = (text) => `import fs from 'node:fs'\nfs.writeFileSync('lib/index.js', String(${text}))`

/** Builds on each call, if it must, and tells the output and how many builds there have been. */
function builder(scripts, files) {
  const root = tempDir()
  vi.stubEnv('XDG_CACHE_HOME', join(root, '.cache'))
  onTestFinished(() => void vi.unstubAllEnvs())
  const prebuild = 'mkdir -p lib && printf x >> builds.log'
  const dir = writeFiles(join(root, 'plugin'), {
    'package.json': { name: 'dsh-sample', version: '1.0.0', main: 'lib/index.js', scripts: { prebuild, ...scripts } },
    'src/index.ts': '',
    ...files,
  })
  const build = async () => {
    await buildAll([{ dir, manifest: readManifest(dir) }])
    return [read(dir, 'lib/index.js'), read(dir, 'builds.log').length]
  }
  return { dir, build }
}

test.each([
  ['a document that a command names', 'README.md', { build: 'npm run copy', copy: 'cp README.md lib/index.js' }, {}],
  ['one that a shell script names', 'docs/a.txt', { build: 'sh make.sh' }, { 'make.sh': 'cat docs/* > lib/index.js' }],
  [
    'a computed path in a dot folder',
    '.data/a',
    { build: 'node make.mjs' },
    { 'make.mjs': MAKE("fs.readFileSync(['.data', 'a'].join('/'))") },
  ],
  [
    'one below src',
    'src/.prompts/a',
    { build: 'node make.mjs' },
    { 'make.mjs': MAKE("fs.readFileSync(['src', '.prompts', 'a'].join('/'))") },
  ],
  [
    'a computed path outside',
    '../words/a',
    { build: 'node make.mjs' },
    { 'make.mjs': MAKE("fs.readFileSync(['..', 'words', 'a'].join('/'))") },
  ],
  [
    'a file that is copied',
    'docs/a',
    { build: 'node make.cjs' },
    { 'make.cjs': "require('fs').copyFileSync('do' + 'cs/a', 'lib/index.js')" },
  ],
])('another build follows %s, and runs for nothing else', async (_what, input, scripts, files) => {
  const { dir, build } = builder(scripts, { ...files, [input]: 'one' })
  expect(await build()).toEqual(['one', 1])
  writeFiles(dir, { 'tests/new.test.ts': '', 'CHANGELOG.md': '' })
  expect(await build()).toEqual(['one', 1])
  writeFiles(dir, { [input]: 'two' })
  expect(await build()).toEqual(['two', 2])
})

test('another build follows a folder that it lists', async () => {
  const { dir, build } = builder(
    { build: 'node make.mjs' },
    { 'make.mjs': MAKE("fs.readdirSync('docs')"), 'docs/a': '' },
  )
  expect(await build()).toEqual(['a', 1])
  writeFiles(dir, { 'docs/b': '' })
  expect(await build()).toEqual(['a,b', 2])
})

test('a save during the build is not taken for what it read', async () => {
  const save = "require('child_process').execSync('printf two > do' + 'cs/a')"
  const make = `require('fs').copyFileSync('do' + 'cs/a', 'lib/index.js')\n${save}`
  const { build } = builder({ build: 'node make.cjs' }, { 'make.cjs': make, 'docs/a': 'one' })
  expect([await build(), await build(), await build()]).toEqual([
    ['one', 1],
    ['two', 2],
    ['two', 2],
  ])
})

test.each([
  ['a command', { build: 'printf "${FLAVOUR:-none}" > lib/index.js' }, {}],
  ['a script', { build: 'node make.mjs' }, { 'make.mjs': MAKE("process.env.FLAVOUR ?? 'none'") }],
  [
    'a pattern',
    { build: 'node make.mjs' },
    { 'make.mjs': `const { FLAVOUR = 'none' } = process.env\n${MAKE('FLAVOUR')}` },
  ],
])('another build follows a variable that %s names, and no other', async (_what, scripts, files) => {
  const { build } = builder(scripts, { ...files, 'src/index.ts': 'process.env.AT_RUN_TIME' })
  expect(await build()).toEqual(['none', 1])
  vi.stubEnv('AT_RUN_TIME', 'set')
  expect(await build()).toEqual(['none', 1])
  vi.stubEnv('FLAVOUR', 'mint')
  expect(await build()).toEqual(['mint', 2])
})

test('plain JavaScript outside src/ is built, though there is output already', async () => {
  const { dir, build } = builder(
    { build: 'cp source/a.js lib/index.js' },
    { 'source/a.js': 'new', 'lib/index.js': 'old' },
  )
  rmSync(join(dir, 'src'), { recursive: true })
  expect(await build()).toEqual(['new', 1])
})

test('a failed build takes back its own output, and not a save beside it', async () => {
  const { dir, build } = builder(
    { build: 'sh make.sh' },
    { 'make.sh': 'printf good > lib/client.js', 'lib/index.js': 'mine' },
  )
  await build()
  writeFiles(dir, { 'make.sh': 'printf half > lib/client.js; printf saved > lib/index.js; false' })
  await expect(build()).rejects.toThrow('failed')
  expect([read(dir, 'lib/index.js'), read(dir, 'lib/client.js')]).toEqual(['saved', 'good'])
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
