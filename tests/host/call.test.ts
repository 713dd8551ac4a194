import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { shellWord } from '../../src/report/terminal.ts'
import { startDev } from '../support/dev.ts'
import { writeSharePlugin } from '../support/devtools.ts'
import { ANY_HOST, CLI, edit, isRunning, newMachine, read, writeFiles } from '../support/machine.ts'
import { copyOfHello, toolSource, writePlugin } from '../support/plugins.ts'

test("it prints the result of the plugin's tool, or of a first-party one in the current folder", async () => {
  const machine = newMachine()
  const cwd = copyOfHello({ 'note.txt': 'a note' })
  expect(await machine.cli(['call', 'greet', '{"name":"Ada"}'], { cwd })).toMatchObject({
    status: 0,
    stdout: 'Hello, Ada!\n',
  })
  const bash = await machine.cli(['call', '--json', 'bash', '{"command":"cat note.txt","description":"x"}'], { cwd })
  expect(JSON.parse(bash.stdout)).toMatchObject({ ok: true, text: expect.stringContaining('a note') })
})

test.each([
  [['gret'], /no tool "gret"\.\nThe nearest are greet/],
  [['greet', '{"nam":"Ada"}'], /no field "nam", and "name" is missing\.\nIt takes \{ name: string \}/],
  [['greet', '{"name":3}'], /"name" must be a string/],
  [['greet', '{name: Ada}'], /not valid JSON[^]*Quote it/],
])('%j is bad input', async (args, message) => {
  const { status, stderr } = await newMachine(ANY_HOST).cli(['call', ...args], { cwd: copyOfHello() })
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)])
})

test("the host has none of the user's keys but those asked for, and a failing tool exits 1", async () => {
  const machine = newMachine({ ...ANY_HOST, DEEPSEEK_API_KEY: 'secret', WANTED_KEY: 'wanted' })
  const body = toolSource(
    'keys',
    '{ throw new Error(Object.keys(process.env).filter((name) => /KEY/.test(name)).join()) }',
  )
  const cwd = writePlugin({ body, files: { 'dsh-dev.yml': 'env: [WANTED_KEY]', '.env': 'DOTENV_KEY=1' } })
  expect(await machine.cli(['call', 'keys'], { cwd })).toMatchObject({ status: 1, stdout: 'Error: WANTED_KEY\n' })
})

test('Ctrl-C leaves no process, not even a detached one, and no folder', async () => {
  const machine = newMachine(ANY_HOST)
  const pids = join(machine.dir, 'pids')
  const cwd = writePlugin({
    head: "import { spawn } from 'node:child_process'\nimport { writeFileSync } from 'node:fs'",
    body: toolSource(
      'stuck',
      `new Promise(() => writeFileSync(${JSON.stringify(pids)}, [process.pid, spawn('sleep', ['300'], { detached: true, stdio: 'ignore' }).pid].join()))`,
    ),
  })
  const call = machine.startCli(['call', 'stuck'], { cwd })
  await expect.poll(() => existsSync(pids) && read(pids)).toBeTruthy()
  expect((await call.stop('SIGINT')).status).toBe(130)
  await expect.poll(() => read(pids).split(',').map(Number).filter(isRunning)).toEqual([])
  expect(readdirSync(machine.tmp).filter((name) => name.startsWith('dsh-'))).toEqual([])
})

test('source outside src/ is rebuilt, a pipe gets the result as it is, and a log gets no secret', async () => {
  const machine = newMachine(ANY_HOST)
  const cwd = copyOfHello({ 'shared/word.ts': "export const word = 'one'", 'dsh-dev.yml': 'env: [MY_KEY]' })
  edit(join(cwd, 'src/index.ts'), '`${config.greeting}, ${args.name}!`', '(ctx.logger.error(process.env.MY_KEY), word)')
  writeFiles(cwd, { 'src/index.ts': `import { word } from '../shared/word.ts'\n${read(cwd, 'src/index.ts')}` })
  const greet = () => machine.cli(['call', 'greet', '{"name":"Ada"}'], { cwd, env: { MY_KEY: 'sk-123456' } })
  expect(await greet()).toMatchObject({ stdout: 'one\n', stderr: expect.stringContaining('⟦secret.MY_KEY⟧') })
  writeFiles(cwd, { 'shared/word.ts': String.raw`export const word = 'two\r\u200d'` })
  expect((await greet()).stdout).toBe('two\r\u200d\n')
})

test('outside a plugin it says how to name one', async () => {
  const machine = newMachine()
  writeFiles(machine.dir, { 'package.json': {} })
  expect(await machine.cli(['call', 'greet'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--plugin') })
})

test('at a terminal, call asks for approval', async () => {
  const cwd = writeSharePlugin()
  const line = [process.execPath, CLI, 'call', 'share', '{"by":7}'].map(shellWord).join(' ')
  const answer =
    '(until grep -q "y/N" typescript 2>/dev/null; do sleep 0.1; done; echo y; sleep 1) | script -qfec "$0" typescript'
  const { status, stdout } = await newMachine().run(['sh', '-c', answer, line], { cwd })
  expect([status, stdout]).toEqual([0, expect.stringMatching(/share asks for approval: seven is odd[^]*share 1\.7/)])
})

test('all of a long output and of a long result is printed, with --dev too', async () => {
  const body = `const lines = Array.from({ length: 100_000 }, (_, at) => 'line ' + at)
${toolSource('long', "(lines.forEach((line) => console.log(line)), process.stdout.write('the end'), lines.join('\\n'))")}`
  const cwd = writePlugin({ body, files: { 'dsh-dev.yml': 'companions: []' } })
  // The output ends as this secret begins, which must not cost it its end.
  const machine = newMachine({ ...ANY_HOST, MY_API_KEY: 'end-of-the-key' })
  await startDev(machine, cwd)
  for (const flags of [[], ['--dev']]) {
    const { stdout, stderr } = await machine.cli(['call', 'long', ...flags], { cwd })
    expect([stdout, stderr].map((text) => new Set(text.match(/^line \d+$/gm)).size)).toEqual([100_000, 100_000])
    expect(stderr.slice(-200)).toMatch(/the end\nThis is the whole result.* a model would get \d+/)
  }
})

test('a line that is printed in pieces stays one line, without its secrets, with --dev too', async () => {
  const head = `import { spawnSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
async function printInPieces() {
  spawnSync('echo', ['from a program'], { stdio: 'inherit' })
  process.stdout.write('Getting https://me:hunter2pass')
  await sleep(500)
  console.error('a warning')
  process.stdout.write('word@a.invalid/x\\nend of stdout')
  process.stderr.write('end of stderr')
  return 'printed'
}`
  const cwd = writePlugin({
    head,
    body: toolSource('print', 'printInPieces()'),
    files: { 'dsh-dev.yml': 'companions: []' },
  })
  const machine = newMachine(ANY_HOST)
  await startDev(machine, cwd)
  for (const flags of [[], ['--dev']]) {
    const { stderr } = await machine.cli(['call', 'print', ...flags], { cwd })
    expect(stderr.trimEnd().split('\n').toSorted()).toEqual([
      'Getting https://me:⟦secret.password⟧@a.invalid/x',
      'a warning',
      'end of stderr',
      'end of stdout',
      'from a program',
    ])
  }
})
