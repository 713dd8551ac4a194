import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { readManifest } from '../../src/project/plugin.ts'
import { resolveProject } from '../../src/project/project.ts'
import { workspaceOf } from '../../src/project/workspace.ts'
import { tempDir, writeFiles } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'
import { writeWorkspace } from '../support/workspace.ts'

function from(dir) {
  const before = process.cwd()
  process.chdir(dir)
  onTestFinished(() => process.chdir(before))
}

const names = (plugins) => plugins.map(({ name }) => name)

test('the plugin is found from any folder inside it, and a workspace from its root', () => {
  const root = writeWorkspace()
  from(join(root, 'packages/speaker/src'))
  const project = resolveProject({}, 'example')
  expect([names(project.plugins), names(project.local)]).toEqual([['dsh-speaker'], ['dsh-words', 'dsh-speaker']])
  expect(project.settings.config).toEqual({ words: { mark: '!' } })
  process.chdir(join(root, 'packages'))
  expect(names(resolveProject().plugins)).toEqual(['dsh-speaker', 'dsh-words'])
})

test('plugins that need each other are each there once', () => {
  const root = writeWorkspace({ 'packages/words/dsh-dev.yml': 'needs: [dsh-speaker]' })
  expect(names(resolveProject({ plugin: join(root, 'packages/words') }).local)).toEqual(['dsh-speaker', 'dsh-words'])
})

test.each([
  [/has both dsh-dev.yml and dsh-dev.yaml/, { 'dsh-dev.yml': '', 'dsh-dev.yaml': '' }],
  [/dsh-dev\.yaml: .*"prot"/, { 'dsh-dev.yaml': 'prot: 1' }],
  [/needs .*absent, which does not exist/, { 'dsh-dev.yml': 'needs: [../absent]' }],
])('bad input: %s', (message, files) => {
  expect(() => resolveProject({ plugin: writePlugin({ files }) })).toThrow(message)
})

test('two plugins of one name are refused', () => {
  expect(() => resolveProject({ plugin: [writePlugin(), writePlugin()] })).toThrow('both called dsh-sample')
})

const RANGES = {
  a: 'workspace:*',
  b: 'workspace:^',
  c: 'workspace:~',
  d: 'workspace:^1.0.0',
  x: 'catalog:',
  y: 'catalog:old',
  z: 'catalog:absent',
}
const CATALOGS = { catalog: { x: '^2.0.0' }, catalogs: { old: { y: '^0.1.0' } } }
const PUBLISHED = { a: '1.2.3', b: '^1.2.3', c: '~1.2.3', d: '^1.0.0', x: '^2.0.0', y: '^0.1.0', z: 'catalog:absent' }

test.each([
  ['pnpm', { 'pnpm-workspace.yaml': { packages: ['p/*'], ...CATALOGS } }, PUBLISHED],
  ['bun', { 'package.json': { workspaces: { packages: ['p/*'], ...CATALOGS } }, 'bun.lock': '' }, PUBLISHED],
  ['yarn@berry', { 'package.json': { workspaces: ['p/*'] }, 'yarn.lock': '', '.yarnrc.yml': CATALOGS }, PUBLISHED],
  ['yarn', { 'package.json': { workspaces: ['p/*'] }, 'yarn.lock': '' }, RANGES],
  ['npm', { 'package.json': { workspaces: ['p/*'] } }, RANGES],
])('ranges are judged as %s would publish them', (manager, files, expected) => {
  const members = Object.fromEntries([...'abcd'].map((name) => [`p/${name}/package.json`, { name, version: '1.2.3' }]))
  const root = writeFiles(tempDir(), {
    ...files,
    ...members,
    'p/user/package.json': { name: 'user', dependencies: RANGES },
  })
  expect(workspaceOf(join(root, 'p/user'))).toMatchObject({ root, manager })
  expect(readManifest(join(root, 'p/user')).dependencies).toEqual(expected)
})

test('a workspace leaves out negated patterns and broken members, and takes a byte order mark', () => {
  const root = writeFiles(tempDir(), {
    'package.json': `\uFEFF${JSON.stringify({ workspaces: ['p/**', '!p/private'] })}`,
    'p/plain/package.json': { name: 'plain' },
    'p/plain/node_modules/installed/package.json': { name: 'installed' },
    'p/marked/package.json': '\uFEFF{ "name": "marked" }',
    'p/broken/package.json': '{',
    'p/private/package.json': { name: 'private' },
  })
  expect([...workspaceOf(join(root, 'p/plain')).members.keys()]).toEqual(['marked', 'plain'])
  expect(workspaceOf(join(root, 'p/private')).root).toBe(join(root, 'p/private'))
})

test('a dsh-dev.yml of 60,000 keys is refused, and so are a repeated key and an endless alias', () => {
  const resolve = (text) => () => resolveProject({ plugin: writePlugin({ files: { 'dsh-dev.yml': text } }) })
  const keys = Array.from({ length: 60_000 }, (_, at) => `    k${at}: 1\n`).join('')
  expect(resolve(`config:\n  sample:\n${keys}`)).toThrow('has over 10000 keys')
  expect(resolve('config: &a\n  sample: *a')).toThrow(/yml:2 is not valid YAML: an alias stands inside/)
  expect(resolve('config:\n  sample:\n    a: 1\n    "a": 2')).toThrow(
    /yml:4 is not valid YAML: Map keys must be unique/,
  )
})
