import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect as expectPage } from '@playwright/test'
import { expect, test } from 'vitest'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { FIRST_HOST } from '../../src/host/adapter/traits.ts'
import { callHost } from '../../src/host/web-ui/requests.ts'
import { TAPE_FOLDER } from '../../src/model/tape/folder.ts'
import { ask, openPage } from '../support/browser.ts'
import { UNMEASURED, edit, newMachine, snapshot } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello, toolSource, writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'
import { releasedHello } from '../support/released.ts'
import { startDshWeb } from '../support/web.ts'

const NO_COMPANIONS = { 'dsh-dev.yml': 'companions: []' }
const ownHost = { DSH_BIN: undefined }

/** A home that install did not create shows its host's first notice. */
async function pastNotice(url) {
  const page = await openPage(url)
  await page.getByRole('dialog').getByRole('button').last().click()
  return page
}

async function expectSession(page, text) {
  await page.getByText('Scripted session').first().click()
  await expectPage(page.getByText(text).first()).toBeVisible()
}

test(
  "a plugin with that release's baseline and tapes stays on its host, green, until another is named",
  { timeout: 300_000 },
  async () => {
    const machine = newMachine({ ...ownHost, ...UNMEASURED })
    const cwd = releasedHello()
    const run = asProject(machine, cwd)
    const stored = () => snapshot(cwd, /(lib|reports|surface\.0\.2.*)$/)
    const before = stored()
    const expectGreen = async (script) => {
      const { status, output } = await run(script, [], { CI: '1' })
      expect([status, output]).toEqual([0, expect.stringContaining(`Using DSH ${FIRST_HOST}`)])
    }
    for (const script of ['surface', 'corpus:check', 'test:e2e:replay']) await expectGreen(script)

    const named = JSON.parse(
      (await machine.cli(['surface', '--json', '--host-version', defaultVersion()], { cwd })).stdout,
    )
    expect(named).toMatchObject({
      ok: true,
      drift: [],
      baseline: expect.stringMatching(/surface\.0\.2\.1-rc\.2\.json$/),
    })
    expect(stored()).toEqual(before)

    // Nor does accepting a change move it, once the baseline is all that is left from then.
    rmSync(join(cwd, TAPE_FOLDER), { recursive: true })
    edit(join(cwd, 'src/index.ts'), 'Greet a person', 'Salute a person')
    expect(await run('surface')).toMatchObject({ status: 1, stdout: expect.stringContaining('{+Salute+}') })
    await run('surface', ['--update'])
    await expectGreen('surface')
  },
)

test(
  "that release's home stays on its host; named another, it is backed up and its session opens",
  { timeout: 300_000 },
  async () => {
    const machine = newMachine({ ...ownHost, LLM_BASE_URL: (await startModel()).baseUrl })
    expect((await machine.startReleased(['install'], { cwd: releasedHello(NO_COMPANIONS) }).done).status).toBe(0)
    const old = await startDshWeb(machine)
    await callHost(old.url, '/api', 'workspace.create', { path: machine.tmp })
    await ask(await openPage(old.url), 'call greet {"name":"Old"}')
    await old.stop()

    const cwd = copyOfHello(NO_COMPANIONS)
    const install = async (...args) => (await machine.cli(['install', ...args], { cwd })).output
    const sessions = snapshot(join(machine.dshHome, 'sessions'))
    expect(await install()).toContain(`on DSH ${FIRST_HOST}`)
    await machine.cli(['uninstall'])
    expect(await install()).toContain(`on DSH ${FIRST_HOST}`)

    expect(await install('--host-version', defaultVersion(), '--dry-run')).toContain('after a backup')
    const [, backup] = /Moved this home .* a copy of it as it was is in (\S+)\.$/m.exec(
      await install('--host-version', defaultVersion()),
    )
    expect(await install()).toMatch(/^(?![^]*Moved)[^]*on DSH 0\.2\.1/)
    const moved = await startDshWeb(machine)
    const page = await pastNotice(moved.url)
    await expectSession(page, 'Hello, Old!')
    expect(await ask(page, 'call greet {"name":"New"}')).toContain('Hello, New!')
    await moved.stop()

    expect(snapshot(join(backup, 'sessions'))).toEqual(sessions)
    expect((await machine.run(['dsh', '--version'], { env: { DSH_HOME: backup } })).stdout.trim()).toBe(FIRST_HOST)
    await expectSession(
      await pastNotice((await startDshWeb(machine, { DSH_HOME: backup, DEEPSEEK_API_KEY: 'unused' })).url),
      'Hello, Old!',
    )
    await machine.cli(['uninstall'])
    expect(existsSync(join(backup, 'sessions'))).toBe(true)
  },
)

test("that release's dev home keeps its host and its sessions", async () => {
  const machine = newMachine(ownHost)
  const cwd = writePlugin({ body: toolSource('say'), files: NO_COMPANIONS })
  const urlOf = async (dev) => (await dev.next(/Open (\S+)\n/))[1]
  const old = machine.startReleased(['dev', '--port', '0'], { cwd })
  await ask(await openPage(await urlOf(old)), 'call say')
  await old.stop()

  const dev = machine.startCli(['dev', '--port', '0'], { cwd })
  await expectSession(await openPage(await urlOf(dev)), 'say ran')
  expect(dev.seen.stderr).toContain(`Using DSH ${FIRST_HOST}`)
  await dev.stop()
  await machine
    .startCli(['dev', '--port', '0', '--host-version', defaultVersion()], { cwd })
    .next(/sessions from 0\.1\.0-rc\.8 stay as they are/)
})
