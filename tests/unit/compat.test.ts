import { existsSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readCompat } from '../../src/gates/compat/compat.ts'
import { lockedVersions } from '../../src/host/acquire/locks.ts'
import { lockedOutline } from '../../src/host/api/outline.ts'
import { resolveProject } from '../../src/project/project.ts'
import { newMachine, tempDir, writeFiles } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'

const [NEWEST, , OLDEST] = lockedVersions()

async function findings(code, version = NEWEST, { manifest = {}, files = {} } = {}) {
  const dir = writePlugin({ manifest, files: { 'index.js': code, ...files } })
  const compat = await readCompat(resolveProject({ plugin: dir }))
  return compat.on(lockedOutline(version)).filter(({ status }) => status !== 'ok')
}

const plugin = (inject, body) =>
  `export const inject = ${JSON.stringify(inject)}\nexport function apply(ctx) {\n${body}\n}`

test.each([
  ["import '@deepseek-ai/dsh-code-runtime'", 'PACKAGE_MISSING', /dsh-ptc-runtime/],
  ["import { installSettingsSection as a } from '@deepseek-ai/dsh-settings'", 'EXPORT_MISSING', /narrow the peer/],
  [plugin(['codeRuntime'], ''), 'SERVICE_MISSING', /ptcRuntime/],
  [plugin(['shell'], 'ctx.shell.run({})'), 'METHOD_MISSING', /shell\.execute/],
  [plugin(['shell'], 'const { shell: sh } = ctx; sh.run({})'), 'METHOD_MISSING', /shell\.execute/],
  [plugin([], "const it = ctx.get('settings'); it?.register('a', {})"), 'METHOD_MISSING', /settings\.configure/],
  [plugin([], "const NAME = 'agent/session-start'; ctx.on(NAME, () => {})"), 'EVENT_MISSING', /agent\/created/],
  [plugin({ codeRuntime: null }, ''), 'SERVICE_MISSING', /ptcRuntime/],
  [plugin(['shell'], 'const { run } = ctx.shell'), 'METHOD_MISSING', /shell\.execute/],
  ["export * from '@deepseek-ai/dsh-code-runtime'", 'PACKAGE_MISSING', /dsh-ptc-runtime/],
  ["export { installSettingsSection } from '@deepseek-ai/dsh-settings'", 'EXPORT_MISSING', /narrow the peer/],
  [plugin([], "const OF = 'agent'; ctx.on(`${OF}/session` + '-start', () => {})"), 'EVENT_MISSING', /agent\/created/],
  [plugin(['agentLoop'], "ctx.agentLoop.create('a').followup()"), 'METHOD_CHANGED', /dsh-dev api agentLoop\.create/],
  [
    'var n=["shell"];function t(e){e.shell.start({})}export{t as apply,n as inject}',
    'METHOD_MISSING',
    /shell\.execute/,
  ],
])('%s fails on the newest host, and passes on the oldest', async (code, expected, fix) => {
  expect(await findings(code)).toMatchObject([
    { status: 'fail', code: expected, file: 'index.js', fix: expect.stringMatching(fix) },
  ])
  expect(await findings(code, OLDEST)).toEqual([])
})

test.each([
  plugin(['shell'], 'ctx.shell.run ? ctx.shell.run({}) : 0'),
  plugin(['shell'], "if ('run' in ctx.shell) ctx.shell.run({})"),
  plugin(['shell'], 'isOld ? ctx.shell.run({}) : ctx.shell.execute({})'),
  plugin([], "ctx.on('agent/session-start', f); ctx.on('agent/created', f)"),
  plugin([], "ctx.on('mine/done', f); ctx.emit('mine/done'); socket.on('text/plain', f); process.on('exit', f)"),
  plugin(
    ['tools'],
    '// ctx.shell.run()\nconst text = \'ctx.on("agent/session-start")\'; other.shell.run(); ctx.logger.info(text)',
  ),
  plugin(['mine'], "ctx.provide('mine', {}); ctx.mine.go()"),
])('no alarm for %s', async (code) => expect(await findings(code)).toEqual([]))

test.each([
  [plugin(['codeRuntime', 'ptcRuntime'], ''), 'fail SERVICE_MISSING'],
  ["import '@deepseek-ai/dsh-code-runtime'\nimport '@deepseek-ai/dsh-ptc-runtime'", 'fail PACKAGE_MISSING'],
  [plugin(['settings'], "ctx.settings.describe(); ctx.settings.get('x')"), 'warn METHOD_MISSING'],
  [
    "import { deps } from 'other'\nexport const inject = deps\nexport const apply = (ctx) => ctx.shell.run({})",
    'fail METHOD_MISSING,warn API_UNKNOWN',
  ],
  ["import '@/nowhere'", 'warn API_UNKNOWN'],
])('half a migration, or what cannot be read, is not fine: %s', async (code, expected) => {
  expect((await findings(code)).map((one) => `${one.status} ${one.code}`).join()).toBe(expected)
})

test.each([
  ['#old', { manifest: { imports: { '#old': './parts/old.js' } } }],
  [
    '@parts/old',
    { files: { 'tsconfig.json': '// ours\n{ "compilerOptions": { "paths": { "@parts/*": ["./parts/*"] } } }' } },
  ],
  [
    '@inherited/old.js',
    {
      files: {
        'tsconfig.json': { extends: ['@not/installed', './base.json'] },
        'base.json': { compilerOptions: { paths: { '@inherited/*': ['./parts/*'] } } },
      },
    },
  ],
  ['./parts/old', { files: { 'tsconfig.json': '{ "compilerOptions": [' } }],
  ['./parts', { files: { 'parts/index.ts': "import './old.js'" } }],
])('the file behind %s is read', async (alias, { manifest, files }) => {
  const old = { 'parts/old.js': "import '@deepseek-ai/dsh-code-runtime'" }
  expect(await findings(`import '${alias}'`, NEWEST, { manifest, files: { ...files, ...old } })).toMatchObject([
    { code: 'PACKAGE_MISSING', file: 'parts/old.js' },
  ])
})

test('a slip gets "did you mean"; what may be another plugin\'s, or is computed, is unknown', async () => {
  const found = await findings(plugin(['systemPromt', 'weather'], 'ctx.on(pick(), f)'))
  expect(found.map(({ status, code, fix, line }) => [status, code, line, fix])).toEqual([
    ['fail', 'SERVICE_MISSING', 1, expect.stringContaining('Did you mean systemPrompt?')],
    ['warn', 'API_UNKNOWN', 1, expect.stringContaining('needs')],
    ['warn', 'API_UNKNOWN', 3, expect.any(String)],
  ])
})

test('sources are read with no build: types do not count, and browser code and the patch do', async () => {
  const found = await findings('', NEWEST, {
    manifest: { scripts: { build: 'false' }, exports: { '.': './lib/index.js', './client': './lib/client.js' } },
    files: {
      'src/index.ts':
        "import { CodeRuntime } from '@deepseek-ai/dsh-code-runtime'\nlet a: CodeRuntime\nexport * from './more.js'",
      'src/more.ts': "\uFEFFexport function use(c: Context, agent) {\r\n  agent.session.append('my/event', {})\r\n}",
      'src/client/index.tsx':
        "import { ConnectionBanner } from '@deepseek-ai/dsh-client-ui-primitives'\nimport { SLOT } from './names'\nexport const apply = (ctx) => ctx.slots.register({ name: SLOT }, () => <ConnectionBanner />)",
      'src/client/names.ts': "export const SLOT = 'settings.plugin.item'",
      'cordis.patch.yml': '# agent-presets\n- id: agent-presets\n  config: {}',
    },
  })
  expect(found.map(({ code, file, line }) => `${code} ${file}:${line}`).toSorted()).toEqual([
    'EXPORT_MISSING src/client/index.tsx:3',
    'ROW_MISSING cordis.patch.yml:2',
    'SESSION_EVENT_UNKNOWN src/more.ts:2',
    'SLOT_MISSING src/client/index.tsx:3',
  ])
})

test('spacing, quotes, comments and minifying change no verdict', async () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n', '/* ctx.shell.start() */', '\t')
  await fc.assert(
    fc.asyncProperty(
      fc.array(gap, { minLength: 4, maxLength: 4 }),
      fc.constantFrom("'", '"', '`'),
      fc.constantFrom('ctx', 'e', 'context'),
      async ([a, b, c, d], quote, name) => {
        const code = `export const inject=[${a}${quote}shell${quote}]\nexport function apply(${name}){${name}${b}.shell${c}.run${d}({})}`
        expect((await findings(code)).map(({ detail }) => detail)).toEqual([
          expect.stringContaining('no method shell.run'),
        ])
      },
    ),
    { seed: 15, numRuns: 25 },
  )
})

test('compat needs no host, says when the ranges promise too much, and takes waivers by known codes only', async () => {
  const cwd = writePlugin({ body: "ctx.on('agent/session-start', () => {})" })
  const cache = tempDir()
  const compat = (...flags) =>
    newMachine({ XDG_CACHE_HOME: cache, DSH_BIN: undefined }).cli(['compat', ...flags], { cwd })
  expect(await compat('--host-version', OLDEST)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^warn.*allow DSH 0\.2\.1.*index\.js:5/),
  })
  expect(await compat('--all-hosts')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^API +FAIL +ok +ok$/m),
  })
  expect(existsSync(join(cache, 'dsh-dev/hosts'))).toBe(false)
  writeFiles(cwd, { 'dsh-dev.yml': 'waive: { EVENT_MISSING: only a greeting }' })
  expect(await compat()).toMatchObject({ status: 0, stdout: expect.stringContaining('Waived: only a greeting') })
  writeFiles(cwd, { 'dsh-dev.yml': 'waive: { EVENT_MISING: a slip }' })
  expect(await compat()).toMatchObject({ status: 2, stderr: expect.stringContaining('the nearest is EVENT_MISSING') })
})

test('api shows, searches and compares', async () => {
  const api = (...args) => newMachine().cli(['api', ...args])
  expect((await api('ctx.tools')).stdout).toMatch(
    /^method tools\.register\n {2}register\(definition: ToolDefinition\).*\n {4}\w/m,
  )
  expect((await api('settings.section')).stdout).toMatch(/^slot settings\.section\n {2}list slot[^]*Example/)
  expect((await api('pre-step')).stdout).toMatch(/^event agent\/pre-step/)
  expect((await api()).stdout).toMatch(/^services\n[^]*^events\n[^]*^slots\n/m)
  expect((await api('shell', '--diff', OLDEST)).stdout).toMatch(
    /gone\n {2}method shell\.run: see shell\.execute[^]*added\n {2}method shell\.execute/,
  )
  expect(await api('sistemPrompt')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean systemPrompt'),
  })
})
