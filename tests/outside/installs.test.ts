import { cpSync, rmSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { connectToGateway } from '../../src/connector/index.ts'
import { copyOfCheckout, platformTarball } from '../support/checkout.ts'
import { TOKEN } from '../support/gateway.ts'
import { ROOT, newMachine, read, realRegistry, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'

/** A machine whose Node is the one that the variable names, or else this one. */
function machineOn(variable?) {
  const machine = newMachine(realRegistry)
  machine.env.PATH = dirname(process.env[variable] ?? process.execPath) + delimiter + machine.env.PATH
  const sh = async (cwd, line, env = {}) => {
    const { status, output } = await machine.run(['sh', '-ec', line], { cwd, env })
    expect(status, `${line}\n${output}`).toBe(0)
    return output
  }
  return { ...machine, sh }
}

const COMMIT = 'git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm test'

const USES_THE_EXPORTS = `import { connectToGateway, isEvent } from 'dsh-dev-platform/connector'
import { expect, test } from 'dsh-dev-platform/playwright'
import { expect as unitExpect, test as unitTest } from 'dsh-dev-platform/vitest'

test('typed', async ({ dsh }) => {
  expect(await dsh.send('hi')).toHaveCalledTool('x')
  // @ts-expect-error -- a prompt is text
  await dsh.send(1)
})
unitTest('typed', async ({ dsh }) => {
  unitExpect(await dsh.send('hi')).toHaveReplied('x')
  // @ts-expect-error -- there is no such method
  dsh.nonesuch()
})
const { events, finalResponse } = await (await connectToGateway({ url: '', token: '' })).run('hi')
for (const event of events) if (isEvent(event, 'tool/call')) event.data.name.toUpperCase()
// @ts-expect-error -- it is text
finalResponse.toFixed()
`

test('from the tarball: new, a clone of it on another machine, the tutorial, and the types', async () => {
  const { sh, dir } = machineOn('OLDEST_NODE')
  cpSync(platformTarball(), join(dir, 'first/platform.tgz'))
  await sh(join(dir, 'first'), 'npm init -y && npm install --prefer-offline ./platform.tgz')

  const blocks = [...read(ROOT, 'docs/first-plugin.md').matchAll(/^```sh\n([^]*?)^```/gm)].map(([, block]) =>
    block.replace(/^.*# runs until Ctrl-C\n/gm, ''),
  )
  const [create, ...steps] = blocks
  await sh(join(dir, 'first'), create.replace(/\S*scripts\/dsh-dev/, 'npx dsh-dev').replace(/^npm install.*/m, COMMIT))
  await sh(dir, 'git clone -q first/word-count clone')
  rmSync(join(dir, 'first'), { recursive: true })
  const clone = join(dir, 'clone')
  await sh(clone, 'npm install --prefer-offline')
  for (const step of steps) await sh(clone, step)

  writeFiles(clone, { 'src/uses-the-exports.ts': USES_THE_EXPORTS })
  expect(await sh(clone, 'npm run typecheck')).not.toContain('error')
})

test("from a git URL, in a plugin's own repository: the commands work", async () => {
  const machine = machineOn()
  const { sh } = machine
  const repo = copyOfCheckout()
  await sh(repo, COMMIT)
  const cwd = writePlugin({
    body: toolSource('say'),
    manifest: { files: ['index.js', 'cordis.patch.yml'] },
    files: { 'dsh-dev.yml': 'companions: [builtin:codegraph]' },
  })
  await sh(cwd, `npm install --save-dev --prefer-offline 'git+file://${repo}'`)

  const env = { LLM_BASE_URL: (await startModel()).baseUrl, GATEWAY_TOKEN: TOKEN }
  expect(await sh(cwd, 'npx dsh-dev call say')).toContain('say ran')
  await sh(
    cwd,
    'node_modules/dsh-dev-platform/dev/install/install.sh && dsh --version && npx dsh-dev uninstall && npx dsh-dev corpus check',
  )

  const bin = join(cwd, 'node_modules/.bin/dsh-dev')
  const dev = machine.start([bin, 'dev', '--port', '0'], { cwd, env })
  await dev.next(/Started in/)
  writeFiles(cwd, { 'index.js': read(cwd, 'index.js').replace("name: 'say'", "name: 'tell'") })
  await dev.next(/Reloaded in \d+ ms: added tell; gone say/)
  await dev.stop()

  const [url] = await machine.start([bin, 'gateway', '--port', '0'], { cwd, env }).next(/ws:\S+(?=\n)/)
  await using gateway = await connectToGateway({ url, token: TOKEN })
  expect((await gateway.run('call tell')).finalResponse).toContain('say ran')
})
