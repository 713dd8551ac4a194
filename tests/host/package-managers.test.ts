import { existsSync, globSync, renameSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { installAsCheckDoes } from '../support/check.ts'
import {
  ANY_HOST,
  PACKAGE_MANAGERS,
  ROOT,
  UNMEASURED,
  edit,
  newMachine,
  registryAt,
  tempDir,
  writeFiles,
} from '../support/machine.ts'
import { commitAll, pack, toolSource, writeBuiltPlugin, writePlugin } from '../support/plugins.ts'
import { buildWithoutHost } from '../support/project.ts'
import { startRegistry } from '../support/registry.ts'

const withYarn = (path) => (bin) =>
  writeFiles(bin, {
    yarn: `#!/bin/sh\nexec node ${JSON.stringify(join(PACKAGE_MANAGERS, 'node_modules', path))} "$@"\n`,
  })
const withBun = () =>
  dirname(globSync(join(PACKAGE_MANAGERS, 'node_modules/@oven/*/bin/bun')).toSorted((a, b) => a.length - b.length)[0])

test.each([
  ['npm', '^1.0.0', {}, (bin) => bin],
  ['Yarn 1', '^1.0.0', { 'yarn.lock': '' }, withYarn('yarn-1/bin/yarn.js')],
  [
    'Yarn 4',
    'workspace:^',
    { 'yarn.lock': '', '.yarnrc.yml': 'enableTelemetry: false' },
    withYarn('@yarnpkg/cli-dist/bin/yarn.js'),
  ],
  [
    'Bun',
    'workspace:^',
    { 'package.json': { private: true, workspaces: ['packages/*'], packageManager: 'bun@1.3.0' } },
    withBun,
  ],
])(
  'a workspace of %s is installed, built, packed and added to a home, and its files stay as they are',
  async (_manager, range, files, folderOnPath) => {
    const machine = newMachine(UNMEASURED)
    machine.env.PATH = [folderOnPath(tempDir()), machine.env.PATH].join(delimiter)
    const root = writeFiles(join(tempDir(), 'repo'), {
      'package.json': { private: true, workspaces: ['packages/*'] },
      '.gitignore': 'node_modules\nlib\n.yarn',
      'packages/words/package.json': {
        name: 'words',
        version: '1.0.0',
        type: 'module',
        main: 'lib/index.js',
        files: ['lib'],
        scripts: { build: 'mkdir -p lib && cp src/index.js lib/' },
      },
      'packages/words/src/index.js': "export default 'alpha'",
      ...files,
    })
    const cwd = join(root, 'packages/plugin')
    renameSync(
      writePlugin({
        head: "import word from 'words'",
        body: toolSource('say', 'word'),
        manifest: { dependencies: { words: range } },
      }),
      cwd,
    )
    if (files['.yarnrc.yml']) await machine.run(['yarn', 'install', '--mode=update-lockfile'], { cwd: root })
    const changes = commitAll(root)
    const { evaluate } = await installAsCheckDoes(machine, cwd)
    expect(await evaluate("require('words').default")).toBe('alpha\n')
    expect(changes()).toBe('')
    edit(join(root, 'packages/words/src/index.js'), 'alpha', 'beta')
    expect((await buildWithoutHost(machine, cwd)).status).toBe(0)
    const imported = await machine.run([process.execPath, '--print', "require('words').default"], { cwd })
    expect(imported.stdout).toBe('beta\n')
  },
)

test.each([
  ['npm', 'package-lock.json', true],
  ['pnpm', 'pnpm-lock.yaml', true],
  ['pnpm', 'pnpm-lock.yaml', false],
  ['pnpm', 'pnpm-lock.yaml', true, { '@deepseek-ai/dsh-tools': '9.9.9' }],
  // pnpm stands in for npm here, and does not know which scripts the author would allow.
  ['npm', 'package-lock.json', false, { '@deepseek-ai/dsh-tools': '9.9.9' }],
])(
  '%s, with a %s that cannot be followed, changes no tracked file (scripts allowed: %s) %#',
  async (manager, lock, isAllowed, devDependencies = {}) => {
    const native = writeFiles(tempDir(), {
      'package.json': { name: 'native', version: '1.0.1', scripts: { postinstall: 'echo built > built.txt' } },
    })
    await using registry = await startRegistry([pack(native)])
    const withdrawn = {
      npm: {
        lockfileVersion: 3,
        packages: { '': { dependencies: { native: '1' } }, 'node_modules/native': { version: '1.0.0' } },
      },
      pnpm: "lockfileVersion: '9.0'\nimporters:\n  .: {}\n",
    }
    const cwd = writePlugin({
      manifest: { dependencies: { native: '1' }, devDependencies, scripts: { prepare: 'echo other > generated.txt' } },
      files: {
        '.gitignore': 'node_modules',
        'generated.txt': 'committed',
        [lock]: withdrawn[manager],
        ...(manager === 'pnpm' && { 'pnpm-workspace.yaml': `allowBuilds: { native: ${isAllowed} }\n` }),
      },
    })
    const changes = commitAll(cwd)
    const machine = newMachine({ ...registryAt(registry.url), XDG_DATA_HOME: tempDir() })
    const { status, output } = await buildWithoutHost(machine, cwd)
    expect([status, changes()], output).toEqual([0, ''])
    expect(output).toContain(`${lock} cannot be followed`)
    expect(existsSync(join(cwd, 'node_modules/native/built.txt'))).toBe(isAllowed)
  },
)

test('a package manager that is not there is named', async () => {
  const cwd = writePlugin({ manifest: { dependencies: { absent: '1' }, packageManager: 'bun@1.3.0' } })
  expect(await newMachine({ PATH: '/usr/bin:/bin' }).cli(['call', 'say'], { cwd })).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('managed with bun'),
  })
})

test("a build gets its types when the registry lacks DSH's packages", async () => {
  const tool = writeFiles(tempDir(), { 'package.json': { name: 'some-tool', version: '1.0.0' } })
  await using registry = await startRegistry([pack(tool)])
  const tsc = `${join(ROOT, 'node_modules/.bin/tsc')} src/index.ts --outDir lib --module nodenext --skipLibCheck --strict false`
  const cwd = writeBuiltPlugin({
    head: "import type { Context } from '@deepseek-ai/cordis'",
    manifest: { scripts: { build: tsc }, devDependencies: { 'some-tool': '1', '@deepseek-ai/dsh-tools': '9.9.9' } },
  })
  const { stdout, output } = await newMachine({
    ...ANY_HOST,
    ...registryAt(registry.url),
    XDG_DATA_HOME: tempDir(),
  }).cli(['call', 'say'], { cwd })
  expect(stdout, output).toBe('said\n')
})
