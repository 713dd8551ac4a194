import { join } from 'node:path'
import { expect, test } from 'vitest'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import {
  FORGETS_ON_SECOND_LOAD,
  HEAD,
  LASTING,
  TURNS,
  WITH_CLIENT,
  cityRoute,
  clientSource,
  presetRow,
} from '../fixtures/twins.ts'
import { HOST_MEASURED, UNMEASURED, edit, freePort, newMachine, read } from '../support/machine.ts'
import { commitAll, toolSource, writePlugin } from '../support/plugins.ts'

const FIRST_LINE = 5
const OWN_ROW = { id: 'sample', name: 'dsh-sample' }

function pluginOf(lines, { rows = [], inject = '', ...more } = {}) {
  const cwd = writePlugin({
    head: HEAD,
    body: lines.join('\n'),
    ...more,
    files: { 'cordis.patch.yml': [{ insert: [OWN_ROW, ...rows] }], ...more.files },
  })
  edit(join(cwd, 'index.js'), "['tools']\n", `['tools', 'systemPrompt'${inject}]\n`)
  return cwd
}

async function check(cwd, flags = [], env = UNMEASURED) {
  const { status, stdout, output } = await newMachine(env).cli(['check', '--json', ...flags], { cwd })
  const { findings, hosts } = JSON.parse(stdout)
  const all = [...findings, ...hosts.flatMap((host) => host.findings)]
  return { status, output, all, failures: all.filter((one) => one.status === 'fail') }
}

const failure = (code, cause, more = {}) =>
  expect.objectContaining({
    code,
    detail: expect.stringMatching(cause),
    fix: expect.stringMatching(/\w{3,} \w+ \w+/),
    ...more,
  })

function expectedOf(table) {
  return Object.values(table).map(([, , code, cause, noLine], at) =>
    failure(code, cause, noLine ? {} : { file: 'index.js', line: FIRST_LINE + at }),
  )
}

function expectExactly({ failures, status }, expected) {
  for (const one of expected) expect(failures, failures.map(({ detail }) => detail).join('\n')).toContainEqual(one)
  expect([status, failures.length], failures.map(({ detail }) => detail).join('\n')).toEqual([1, expected.length])
}

const faulty = (table) => Object.values(table).map(([line]) => line)
const healthy = (table) => Object.values(table).map(([, line]) => line)

test('every healthy twin passes, with each of its pages opened and its settings kept', async () => {
  const cwd = pluginOf(
    [...healthy(LASTING), ...healthy(TURNS), cityRoute(true), toolSource('say', 'config.word + args.text')],
    {
      rows: [presetRow('mine')],
      manifest: WITH_CLIENT,
      files: {
        'client.js': clientSource(),
        'README.md': '    dsh plugin --profile web add github:someone/dsh-sample\n',
        'dsh-dev.yml': `config: { sample: { word: ab } }
optionalServices: [maybe]
calls:
  - { tool: say, args: { text: c }, expect: { equals: abc, matches: ^a } }
  - { tool: write, args: { file_path: asked.txt, content: a } }
  - { tool: read, args: { file_path: absent.txt }, expect: { error: true } }`,
      },
    },
  )
  commitAll(cwd)
  const { status, all } = await check(cwd)
  expect([status, all.flatMap((one) => (one.status === 'ok' ? [] : one.code))]).toEqual([
    0,
    ['PEERS_TOO_WIDE', 'API_UNKNOWN'],
  ])
  expect(Object.fromEntries(all.map(({ name, detail }) => [name, detail]))).toMatchObject({
    'Git install': 'has all its code',
    Turns: expect.stringContaining('mine'),
    'Browser, in Chinese': expect.stringContaining('conversation.view, settings.section, tool.call.toolview open'),
    'Saved settings': 'survive a restart',
    'Profile headless': expect.any(String),
    'Profile sdk': expect.any(String),
  })
})

test('one run reports every lasting fault, each at its line; a waived one passes; SARIF and annotations follow', async () => {
  const cwd = pluginOf([...faulty(LASTING), toolSource('say', "'<a & b>'")], {
    manifest: { peerDependencies: { '@deepseek-ai/cordis': '>=9' } },
    files: {
      'cordis.patch.yml': [{ insert: [{ ...OWN_ROW, config: { retrys: 1 } }] }, { id: 'tool-wbe', disabled: true }],
      'dsh-dev.yml': 'calls: [{ tool: say, expect: other }]\nwaive: { UNMATCHED_ROW: it is for a later host }',
    },
  })
  const result = await check(cwd, ['--sarif', 'found.sarif'], { ...HOST_MEASURED, GITHUB_ACTIONS: 'true' })
  expectExactly(result, [
    ...expectedOf(LASTING),
    failure('RELOAD_FAILED', /duplicate exact route/),
    failure('PEER_MISSED', /cordis >=9/, { file: 'package.json' }),
    failure('UNKNOWN_CONFIG_KEY', /no key "retrys"/),
    failure('CALL_FAILED', /say was expected to contain "other", but returned: "<a & b>"/),
  ])
  const { results } = JSON.parse(read(cwd, 'found.sarif')).runs[0]
  expect(results.filter(({ level }) => level === 'error')).toHaveLength(result.failures.length)
  expect(results.find(({ ruleId }) => ruleId === 'UNMATCHED_ROW')).toMatchObject({
    level: 'warning',
    message: { text: expect.stringContaining('no row "tool-wbe"') },
    suppressions: [{ justification: 'it is for a later host' }],
  })
  expect(result.output).toMatch(/^::error file=index\.js,line=5,title=PROMPT_UNSTEADY.*%0A/m)
})

test("each way to spoil a turn is named, in the plugin's own presets too", async () => {
  const own = Object.keys(TURNS)
    .filter((id) => !['standard', 'cordis', 'ptc'].includes(id))
    .map((id) => presetRow(id))
  const cwd = pluginOf([...faulty(TURNS), FORGETS_ON_SECOND_LOAD], {
    rows: [...own, presetRow('unfinished', [{ id: 'part', name: 'dsh-nonesuch' }])],
    files: { 'dsh-dev.yml': 'waive: { SWALLOWED_ERROR: the same faults }' },
  })
  expectExactly(await check(cwd, [], {}), [
    ...expectedOf(TURNS),
    failure('PRESET_BROKEN', /"unfinished".*dsh-nonesuch/),
    failure('RELOAD_FAILED', /lost its tools: once/),
  ])
})

test('on the oldest host: pages that throw, one only in Chinese; a web-only plugin; a session that needs the plugin', async () => {
  const known = "(await import('@deepseek-ai/dsh-session')).KNOWN_SESSION_EVENT_TYPES.add('tally/step')"
  const cwd = pluginOf([known, LASTING['an event of its own in the session'][0], cityRoute(true), toolSource('say')], {
    inject: ", 'webServer'",
    manifest: WITH_CLIENT,
    files: {
      'client.js': clientSource({
        view: 'props.map.size',
        card: 'props.result.text',
        page: "if (ctx.locale.getLocale().active === 'zh') throw new Error('no words')",
      }),
    },
  })
  expectExactly(await check(cwd, ['--host-version', FIRST_HOST], {}), [
    failure('BROWSER_ERROR', /crashed in 'conversation\.view'/, { file: 'client.js', line: 4 }),
    failure('BROWSER_ERROR', /crashed in 'tool\.call\.toolview'/, { line: 5 }),
    failure('BROWSER_ERROR', /crashed in 'settings\.section'.*no words/, { name: 'Browser, in Chinese', line: 6 }),
    failure('RESUME_NEEDS_PLUGIN', /Once the plugin is removed.*tally\/step/, { line: 6 }),
    failure('PROFILE_STOPPED', /headless.*never comes: webServer/),
  ])
})

test.each([
  ['0.2.1-rc.2', 0, { status: 'warn', code: 'NOT_ACTIVE' }],
  ['0.1.5-rc.1', 1, { status: 'fail', code: 'PROFILE_STOPPED' }],
])('on %s, no profile is ok if a web-only plugin did not start in it', async (version, exitCode, finding) => {
  const cwd = pluginOf([], { inject: ", 'webServer'" })
  const { status, all } = await check(cwd, ['--host-version', version], {})
  expect(status).toBe(exitCode)
  expect(all.filter(({ name }) => name.startsWith('Profile'))).toMatchObject([
    { name: 'Profile headless', ...finding },
    { name: 'Profile sdk', ...finding },
  ])
})

test('settings that a restart loses, and a look in the wrong folder', async () => {
  const cwd = pluginOf([cityRoute(false), "ctx.on('agent/created', () => void fs.existsSync('RULES.md'))"], {
    manifest: WITH_CLIENT,
    files: { 'client.js': clientSource() },
  })
  expectExactly(await check(cwd, [], {}), [
    failure('SETTINGS_LOST', /"City"/),
    failure('WRONG_FOLDER', /looks for RULES\.md/, { line: 6 }),
  ])
})

test('a Save that its own route does not know, and a program that lists the wrong folder', async () => {
  const lists = `(await import('node:child_process')).execSync`
  const cwd = pluginOf(
    [
      cityRoute(true).replace('reply) {', "reply) { if (method === 'POST') return void reply.writeHead(404).end();"),
      `const run = ${lists}; ctx.systemPrompt.context({ name: 'files', order: 1, text: () => 'Files: ' + run('ls') })`,
    ],
    { manifest: WITH_CLIENT, files: { 'client.js': clientSource() } },
  )
  expectExactly(await check(cwd), [
    failure('BROWSER_ERROR', /status of 404.*\/city/),
    failure('WRONG_FOLDER', /tells the model of/),
  ])
})

test('a filter that drops every tool; a page that is blank in English, and whose Save throws in Chinese', async () => {
  const filter = "ctx.on('system-prompt/assemble', async (_, __, next) => ({ ...(await next()), tools: [] }))"
  const cwd = pluginOf([filter, cityRoute(true)], {
    manifest: WITH_CLIENT,
    files: {
      'client.js': clientSource({
        page: "if (ctx.locale.getLocale().active !== 'zh') return null",
        save: 'city.trim.it.now',
      }),
    },
  })
  expectExactly(await check(cwd, [], {}), [
    failure('STEP_SWALLOWED', /offered no tool/, { line: FIRST_LINE }),
    failure('BROWSER_ERROR', /"Search" is blank/),
    failure('BROWSER_ERROR', /reading 'now'/, { file: 'client.js' }),
  ])
})

test('a plugin with a fixed port passes, though its hosts cannot run side by side', async () => {
  const cwd = pluginOf([
    `stopWith(ctx, () => createServer().listen(${await freePort()}, '127.0.0.1'), (it) => it.close())`,
  ])
  expect(await check(cwd)).toMatchObject({ status: 0, failures: [] })
})

test('a rejection that takes the host down is the one cause that is given', async () => {
  const cwd = pluginOf(["ctx.on('agent/turn-stopping', () => void Promise.reject(new Error('unheeded')))"])
  expectExactly(await check(cwd), [failure('BOOT_FAILED', /crashed: unheeded/)])
})
