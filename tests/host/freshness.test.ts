import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect as expectPage } from '@playwright/test'
import { expect, test } from 'vitest'
import { openChat } from '../support/browser.ts'
import { startDev } from '../support/dev.ts'
import { ANY_HOST, ROOT, UNMEASURED, edit, newMachine, read, writeFiles } from '../support/machine.ts'
import { commitAll, toolSource, writeBuiltPlugin, writePlugin } from '../support/plugins.ts'
import { asProject, buildWithoutHost } from '../support/project.ts'

/** A clean build with a tool other than ours. */
const CLEAN_BUILD = {
  scripts: {
    build: `rm -rf lib && ${join(ROOT, 'node_modules/.bin/esbuild')} src/index.ts --bundle --packages=external --format=esm --outdir=lib`,
  },
}

test.each([
  ['our bundler', {}],
  ['another build', CLEAN_BUILD],
])(
  'with %s, a result follows JSON, a sibling folder, and a file that is moved or deleted',
  async (_build, manifest) => {
    const machine = newMachine({ ...ANY_HOST, ...UNMEASURED })
    const cwd = writeBuiltPlugin({
      head: "import data from '../data.json'\nimport { near } from '../../shared/near.ts'\nimport { own } from './own.ts'",
      result: '[data.word, near, own].join()',
      manifest,
      files: {
        'data.json': { word: 'json-1' },
        '../shared/near.ts': "export const near = 'sibling-1'",
        'src/own.ts': "export const own = 'own-1'",
        'src/older.ts': "export const own = 'own-2'",
      },
    })
    const builtWords = async () => {
      const { status, output } = await buildWithoutHost(machine, cwd)
      expect(status, output).toBe(0)
      return read(cwd, 'lib/index.js').match(/(json|sibling|own)-\d/g)
    }
    expect(await builtWords()).toEqual(['json-1', 'sibling-1', 'own-1'])
    edit(join(cwd, 'data.json'), 'json-1', 'json-2')
    expect(await builtWords()).toEqual(['json-2', 'sibling-1', 'own-1'])
    edit(join(cwd, '../shared/near.ts'), 'sibling-1', 'sibling-2')
    expect(await builtWords()).toEqual(['json-2', 'sibling-2', 'own-1'])
    const say = () => machine.cli(['call', 'say'], { cwd })
    renameSync(join(cwd, 'src/older.ts'), join(cwd, 'src/own.ts'))
    expect(await say()).toMatchObject({ stdout: 'json-2,sibling-2,own-2\n' })
    rmSync(join(cwd, 'src/own.ts'))
    expect(await say()).toMatchObject({ status: 1, stderr: expect.stringContaining('./own.ts') })
    rmSync(join(cwd, 'src'), { recursive: true })
    expect(await say()).toMatchObject({ stdout: '', stderr: expect.stringContaining('src') })
  },
)

test('a clean build that fails, fails again, and its committed output is back', async () => {
  const machine = newMachine()
  const cwd = writeBuiltPlugin({
    manifest: { scripts: { build: 'rm -rf lib && echo no luck && false' } },
    files: { 'lib/index.js': 'export function apply() {}', 'lib/more.js': '' },
  })
  const changes = commitAll(cwd)
  for (const command of ['check', 'check', 'surface']) {
    expect(await machine.cli([command], { cwd })).toMatchObject({
      status: 1,
      output: expect.stringContaining('no luck'),
    })
    expect(changes()).toBe('')
  }
})

test.each([
  ['vitest', ['run', '--testTimeout=60000', '--hookTimeout=60000'], 'test'],
  ['playwright', ['test', '--workers=2'], 'spec'],
])('a run of %s builds once, outside a repository too', async (runner, args, kind) => {
  const source = `import { expect, test } from 'dsh-dev-platform/${runner}'
test('says', async ({ dsh }) => expect((await dsh.call('say')).text).toBe('said'))`
  const cwd = writeBuiltPlugin({
    manifest: { scripts: { build: `${CLEAN_BUILD.scripts.build} && printf x >> builds.txt` } },
    files: { [`a.${kind}.ts`]: source, [`b.${kind}.ts`]: source },
  })
  const machine = newMachine({ ...ANY_HOST, ...UNMEASURED })
  asProject(machine, cwd)
  const { status, output } = await machine.run([join(ROOT, 'node_modules/.bin', runner), ...args], { cwd })
  expect([status, read(cwd, 'builds.txt')], output).toEqual([0, 'x'])
})

test('dev builds a source that lies beside the output, and comes to rest though every build writes a note', async () => {
  const build =
    'mkdir -p server/dist && cat server/src/index.js ../word.txt > server/dist/index.js && echo x >> builds.txt'
  const cwd = writePlugin({
    body: toolSource('say', "'one ' + word"),
    manifest: { main: 'server/dist/index.js', scripts: { build } },
    files: { 'dsh-dev.yml': 'companions: []', '../word.txt': "const word = 'apple'", '../.gitignore': 'dist\nscratch' },
  })
  writeFiles(cwd, { 'server/src/index.js': read(cwd, 'index.js') })
  commitAll(join(cwd, '..'))
  const machine = newMachine(ANY_HOST)
  const dev = await startDev(machine, cwd)
  const say = async () => (await machine.cli(['call', '--dev', 'say'], { cwd })).stdout
  edit(join(cwd, 'server/src/index.js'), 'one', 'two')
  await dev.next(/Reloaded in/)
  expect(await say()).toBe('two apple\n')
  edit(join(cwd, '../word.txt'), 'apple', 'pear')
  await dev.next(/Reloaded in/)
  expect(await say()).toBe('two pear\n')

  const work = () => [read(cwd, 'builds.txt'), dev.seen.output.match(/Reloaded/g)]
  const soFar = work()
  writeFiles(cwd, { 'scratch/ignored.txt': 'new' })
  expect([await say(), await say(), work()]).toEqual(['two pear\n', 'two pear\n', soFar])
})

test('dev follows a document that the build finds for itself', async () => {
  const cwd = writeBuiltPlugin({
    manifest: { scripts: { build: 'node make.mjs' } },
    result: "'WORDS'",
    files: {
      'dsh-dev.yml': 'companions: []',
      'docs/a.txt': 'one',
      'make.mjs': `import fs from 'node:fs'
const words = fs.readdirSync('docs').map((name) => fs.readFileSync('docs/' + name, 'utf8')).join(' ')
fs.mkdirSync('lib', { recursive: true })
fs.writeFileSync('lib/index.js', fs.readFileSync('src/index.ts', 'utf8').replace('WORDS', words))`,
    },
  })
  const machine = newMachine({ ...ANY_HOST, ...UNMEASURED })
  const dev = await startDev(machine, cwd)
  edit(join(cwd, 'docs/a.txt'), 'one', 'two')
  await dev.next(/Reloaded in/)
  writeFiles(cwd, { 'docs/b.txt': 'pears' })
  await dev.next(/Reloaded in/)
  expect((await machine.cli(['call', '--dev', 'say'], { cwd })).stdout).toBe('two pears\n')
})

test('dev follows a JSON file and a sibling folder, with no build too', async () => {
  const cwd = writePlugin({
    head: "import data from './data.json' with { type: 'json' }\nimport near from '../shared/near.mjs'",
    body: toolSource('say', "data.word + ' ' + near"),
    files: {
      'data.json': { word: 'one' },
      '../shared/near.mjs': "export default 'apple'",
      'dsh-dev.yml': 'companions: []',
    },
  })
  const machine = newMachine()
  const dev = await startDev(machine, cwd)
  edit(join(cwd, 'data.json'), 'one', 'two')
  await dev.next(/Reloaded in/)
  edit(join(cwd, '../shared/near.mjs'), 'apple', 'pears')
  await dev.next(/Reloaded in/)
  expect((await machine.cli(['call', '--dev', 'say'], { cwd })).stdout).toBe('two pears\n')
})

const WITH_CLIENT = (main, client) => ({
  exports: { '.': main, './client': client, './package.json': './package.json' },
  dsh: { bundle: { patch: './cordis.patch.yml' }, client: { platform: 'web' } },
})

test('browser code with a top-level const takes effect, and one that does not parse is an error', async () => {
  const client =
    "const word = 'first'\nwindow.__ModuleLoader__.load({ id: 'dsh-sample', factory: () => ({ apply() { document.body.dataset.word = word } }) })"
  const cwd = writePlugin({
    manifest: WITH_CLIENT('./index.js', './client.js'),
    files: { 'client.js': client, 'dsh-dev.yml': 'companions: []' },
  })
  const dev = await startDev(newMachine(), cwd)
  const body = (await openChat(dev.url)).locator('body')
  await expectPage(body).toHaveAttribute('data-word', 'first')
  edit(join(cwd, 'client.js'), 'first', 'second')
  await expectPage(body).toHaveAttribute('data-word', 'second', { timeout: 20_000 })
  edit(join(cwd, 'client.js'), 'const word', 'const const')
  expect((await dev.next(/error .*/))[0]).toContain('client.js:1:')
})

test('CSS, CSS modules, JSON and images reach the page, and follow a save', async () => {
  const cwd = writeBuiltPlugin({
    manifest: WITH_CLIENT('./lib/index.js', './lib/client.js'),
    files: {
      'dsh-dev.yml': 'companions: []',
      'src/client/index.ts': `import './page.css'
import asText from './text.css'
import classes from './card.module.css'
import dot from './dot.svg'
import words from './words.json'
export function apply(ctx) {
  ctx.effect(() => {
    const card = Object.assign(document.createElement('img'), { id: 'card', className: classes.card, src: dot, alt: words.alt, title: asText })
    document.body.append(card)
    return () => card.remove()
  })
}`,
      'src/client/page.css': '#card { opacity: 0.5; background: url(./dot.svg) }',
      'src/client/text.css': 'only { text: here }',
      'src/client/card.module.css': '.card { color: rgb(1, 2, 3) }',
      'src/client/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
      'src/client/words.json': { alt: 'a dot' },
    },
  })
  const dev = await startDev(newMachine(), cwd)
  const card = (await openChat(dev.url)).getByAltText('a dot')
  await expectPage(card).toHaveCSS('opacity', '0.5')
  await expectPage(card).toHaveCSS('color', 'rgb(1, 2, 3)')
  await expectPage(card).toHaveJSProperty('naturalWidth', 7)
  expect([await card.getAttribute('title'), await card.getAttribute('class')]).toEqual([
    'only { text: here }',
    expect.stringContaining('dsh_sample'),
  ])
  edit(join(cwd, 'src/client/card.module.css'), '1, 2, 3', '4, 5, 6')
  await expectPage(card).toHaveCSS('color', 'rgb(4, 5, 6)', { timeout: 20_000 })
})
