import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { isMap, parseDocument } from 'yaml'
import { lockedVersions } from '../../src/host/acquire/locks.ts'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { parseRows } from '../../src/host/rows.ts'
import { install } from '../../src/install/install.ts'
import { uninstall } from '../../src/install/uninstall.ts'
import { resolveProject } from '../../src/project/project.ts'
import { withProgress } from '../../src/report/terminal.ts'
import { RELEASES, newMachine, read, snapshot, tempDir, writeFiles } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'

/** Each release's own installer, without its trial boot. */
const RELEASED_INSTALLERS = {
  async bb53c8e(load, home, dir) {
    const plugin = (await load('plugin/plugin.js')).readPlugin(dir)
    const settings = (await load('support/settings.js')).resolveSettings(dir, { hostVersion: FIRST_HOST })
    await (await load('install/install.js')).install({ home, plugin, settings, isOwnHome: true })
  },
  async '22e9c83'(load, home, dir) {
    const project = (await load('project/project.js')).resolveProject({ plugin: dir })
    await (await load('install/install.js')).install({ home, project, isOwnHome: true })
  },
}

/** A home, and a word for each thing that its user has written. */
class Home {
  /** These must stay in the files that DSH reads. */
  live = []
  /** These were written into dsh-dev's own rows, and may end up in a backup. */
  backedUp = []
  words = 0

  constructor(plugins) {
    this.plugins = plugins
    this.user = tempDir()
    this.path = join(this.user, '.dsh')
    this.patch = join(this.path, 'profiles/web/cordis.patch.yml')
    this.manifest = join(this.path, 'profiles/web/package.json')
  }

  word(list = this.live) {
    list.push(`word-${this.words++}-end`)
    return list.at(-1)
  }

  patchHas(text) {
    return existsSync(this.patch) && read(this.patch).includes(text)
  }

  editPatch(from, to) {
    writeFileSync(this.patch, read(this.patch).replace(from, to))
  }

  /** As the host's config editor does it. */
  save(id, values) {
    const document = parseDocument(read(this.patch))
    document.contents.flow = false
    const at = document.contents.items.findLastIndex((row) => isMap(row) && row.get('id') === id)
    if (at < 0) document.add(document.createNode({ id, config: values }))
    else document.setIn([at, 'config'], document.createNode({ ...document.toJS()[at].config, ...values }))
    writeFileSync(this.patch, String(document))
  }
}

function expectNothingLost(home) {
  const textOf = (files) => Object.values(files).join('\n')
  const everywhere = textOf(snapshot(home.user))
  const inUse = textOf(snapshot(home.user, /\.dsh\/dsh-dev$/))
  expect(home.live.filter((word) => !inUse.includes(word))).toEqual([])
  expect(home.backedUp.filter((word) => !everywhere.includes(word))).toEqual([])
  if (existsSync(home.patch)) parseRows(read(home.patch), home.patch)
}

const step = (name, run, isPossible = () => true) => ({ run, isPossible, toString: () => name })
const hasPatch = (home) => existsSync(home.patch)
const isInstalled = (home) => existsSync(join(home.path, 'dsh-dev/web.json'))

const installing = (plugin, hostVersion) =>
  step(`install plugin ${plugin} on ${hostVersion}`, (home) =>
    install({
      home: home.path,
      project: resolveProject({ plugin: home.plugins[plugin], hostVersion }),
      verify: async () => {},
    }),
  )

const installingReleased = (commit, plugin) =>
  step(
    `install plugin ${plugin} with ${commit}`,
    (home) =>
      RELEASED_INSTALLERS[commit](
        (path) => import(join(RELEASES[commit], 'dist', path)),
        home.path,
        home.plugins[plugin],
      ),
    // Without its trial boot a release makes no backup either.
    (home) => home.backedUp.length === 0 && (commit === '22e9c83' || !existsSync(home.path)),
  )

async function expectUninstalls(home) {
  await uninstall(home.path)
  expect(home.patchHas('dsh-dev-models') || isInstalled(home)).toBe(false)
}

const UNINSTALL = step('uninstall', expectUninstalls)

const ADD_ROW = step(
  'add a row',
  (home) => {
    home.editPatch(/^\[\]\n/m, '')
    appendFileSync(home.patch, `- { id: ${home.word()}, disabled: true }\n`)
  },
  hasPatch,
)

const EDITS = [
  ADD_ROW,
  step('add a comment', (home) => home.editPatch(/^/, `# ${home.word()}\n`), hasPatch),
  step(
    'add a row inside the block',
    (home) => home.editPatch('# <<< dsh-dev', `- { id: ${home.word()} }\n# <<< dsh-dev`),
    (home) => home.patchHas('\n# <<< dsh-dev'),
  ),
  step(
    'add a comment inside the block',
    (home) => home.editPatch('# <<< dsh-dev', `# ${home.word(home.backedUp)}\n# <<< dsh-dev`),
    (home) => home.patchHas('\n# <<< dsh-dev'),
  ),
  step(
    'edit our provider',
    (home) => home.editPatch('LOCAL_API_KEY', `LOCAL_API_KEY-${home.word(home.backedUp)}`),
    (home) => home.patchHas('LOCAL_API_KEY'),
  ),
  step("save a plugin's setting", (home) => home.save('sample', { [home.word()]: true }), hasPatch),
  step('save a default model', (home) => home.save('agent-default-model', { [home.word()]: true }), hasPatch),
  step(
    'lose the markers',
    (home) => home.editPatch(/^# (>>>|<<<) dsh-dev.*\n/gm, ''),
    (home) => home.patchHas('\n# <<< dsh-dev'),
  ),
  step(
    'add a dependency',
    (home) => {
      const manifest = JSON.parse(read(home.manifest))
      const dependencies = { ...manifest.dependencies, [home.word()]: '1.0.0' }
      writeFileSync(home.manifest, JSON.stringify({ ...manifest, dependencies }, null, 2))
    },
    (home) => existsSync(home.manifest),
  ),
  step(
    'move the patch among the dotfiles',
    (home) => {
      const target = join(home.user, `dotfile-${home.words++}.yml`)
      renameSync(home.patch, target)
      symlinkSync(target, home.patch)
    },
    hasPatch,
  ),
  step(
    'start the host',
    (home) => {
      writeFiles(home.path, { 'profiles/web/cordis.yml': '[]\n', [`sessions/${home.words}`]: home.word() })
      mkdirSync(join(home.path, 'profiles/node_modules'), { recursive: true })
      symlinkSync('/', join(home.path, `profiles/node_modules/link-${home.words}`))
    },
    hasPatch,
  ),
  ...['settings.yaml', 'profiles/web/pnpm-workspace.yaml'].map((file) =>
    step(`add to ${file}`, (home) => appendFileSync(join(home.path, file), `# ${home.word()}\n`), hasPatch),
  ),
  ...['dsh-dev/backups', 'profiles/node_modules/mine', 'profiles/web/dsh-dev', 'profiles/web/node_modules/mine'].map(
    (folder) =>
      step(
        `keep a file in ${folder}`,
        (home) => {
          const word = home.word(folder.startsWith('dsh-dev') ? home.backedUp : home.live)
          writeFiles(home.path, { [`${folder}/${word}.txt`]: word })
        },
        hasPatch,
      ),
  ),
]

function setUp() {
  const { env } = newMachine()
  for (const [name, value] of Object.entries({ ...env, DSH_BIN: undefined, NODE_OPTIONS: undefined }))
    vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
  const plugins = [
    writePlugin({ files: { 'dsh-dev.yml': 'companions: []\nconfig: { sample: { city: Oslo } }' } }),
    writePlugin({ name: '@scope/other', row: 'other', files: { 'dsh-dev.yml': 'companions: []' } }),
  ]
  return async (steps) => {
    const home = new Home(plugins)
    for (const { run, isPossible } of steps) {
      if (isPossible(home))
        await withProgress(
          () => {},
          () => run(home),
        )
      expectNothingLost(home)
    }
    return home
  }
}

test('no sequence of installs, edits, host moves and uninstalls loses what the user wrote', async () => {
  const play = setUp()
  const plugin = fc.constantFrom(0, 1)
  const current = fc.tuple(plugin, fc.constantFrom(...lockedVersions())).map((args) => installing(...args))
  const released = fc
    .tuple(fc.constantFrom(...Object.keys(RELEASES)), plugin)
    .map((args) => installingReleased(...args))
  const edit = fc.constantFrom(...EDITS)
  const later = fc.array(fc.oneof(edit, edit, edit, current, current, fc.constant(UNINSTALL)), { maxLength: 10 })
  // A release may have installed, and again after an edit.
  const earlier = fc.oneof(fc.tuple(current), fc.tuple(released), fc.tuple(released, fc.constant(ADD_ROW), released))
  await fc.assert(
    fc.asyncProperty(earlier, later, async (first, then) => {
      const home = await play([...first, ...then, UNINSTALL])
      expect(isInstalled(home)).toBe(false)
      rmSync(home.user, { recursive: true })
    }),
    { numRuns: 120 },
  )
})

test.each([
  ['this version', installing(0, FIRST_HOST)],
  ['the last release', installingReleased('22e9c83', 0)],
])('a row that was added between two installs by %s outlasts uninstall', async (_who, installed) => {
  const home = await setUp()([installed, ADD_ROW, installed, installingReleased('22e9c83', 1), UNINSTALL])
  expect(parseRows(read(home.patch), '')).toEqual([{ id: home.live[0], disabled: true }])
})

test('a new home that nobody has touched goes whole', async () => {
  const home = await setUp()([installing(0, FIRST_HOST), UNINSTALL])
  expect(existsSync(home.path)).toBe(false)
})
