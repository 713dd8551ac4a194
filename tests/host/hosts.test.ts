import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { lockedEntry, newMachine, read, writeFiles } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'

const noOwnDsh = { DSH_BIN: undefined }

test('the launcher brings its own Node and pnpm, and install says when its folder is not on PATH', async () => {
  const machine = newMachine(noOwnDsh)
  const PATH = machine.env.PATH.split(delimiter).slice(1).join(delimiter)
  expect((await machine.cli(['install'], { env: { PATH } })).stdout).toContain('.local/bin is not on PATH')

  const launcher = join(machine.home, '.local/bin/dsh')
  const bare = { env: { PATH: writeFiles(join(machine.dir, 'old'), { node: '#!/bin/sh\nexit 9' }) } }
  expect((await machine.run([launcher, '--version'], bare)).stdout.trim()).toBe(defaultVersion())
  expect((await machine.run([launcher, 'plugin', '--profile', 'web', '--version'], bare)).stdout).toMatch(/^12\./)
})

test("the user's own dsh is used and never replaced", async () => {
  const machine = newMachine(noOwnDsh)
  const calls = join(machine.dir, 'calls')
  const own = `#!/bin/sh\necho "$@" >>'${calls}'\nexec '${process.execPath}' '${lockedEntry()}' "$@"\n`
  writeFiles(machine.home, { '.local/bin/dsh': own })
  const installed = await machine.cli(['install'])
  expect(installed.stdout).toContain('Start it with: dsh web')
  expect(read(calls)).toContain('--no-open')
  await machine.cli(['uninstall'])
  expect(read(machine.home, '.local/bin/dsh')).toBe(own)
})

test('DSH_BIN is used, with no launcher; one that is missing or is something else is named', async () => {
  const machine = newMachine()
  expect((await machine.cli(['install'], { env: { DSH_BIN: lockedEntry() } })).status).toBe(0)
  expect(existsSync(join(machine.home, '.local'))).toBe(false)
  for (const [DSH_BIN, message] of [
    ['/no/such/dsh', 'does not exist'],
    ['false', 'does not answer --version'],
  ]) {
    const result = await machine.cli(['install'], { env: { DSH_BIN } })
    expect([result.status, result.stderr]).toEqual([3, expect.stringContaining(message)])
  }
})

test('hosts lists what is locked, cached and in use', async () => {
  const machine = newMachine(noOwnDsh)
  const cwd = writePlugin({ files: { 'dsh-dev.yml': 'hosts: [0.1.5-rc.1, 9.0.0-0]\nhostVersion: 0.1.5-rc.1' } })
  writeFiles(machine.dshHome, { 'sessions/a/b/session.jsonl.zstd': '' })
  const { stdout } = await machine.cli(['hosts'], { cwd })
  expect(stdout.split('\n').map((line) => line.split(/ {2,}/))).toEqual([
    ['DSH', 'Locked', 'Cached', 'In use by'],
    ['0.2.1-rc.2', 'default', 'yes'],
    ['0.1.5-rc.1', 'yes', 'yes', 'dsh-sample, its matrix'],
    ['0.1.0-rc.8', 'yes', 'yes', machine.dshHome],
    ['0.1.2-rc.1', 'no', 'yes'],
    ['9.0.0-0', 'no', 'no', 'its matrix'],
    [expect.stringMatching(/^0\.2\.1-rc\.2 has the row office-to-pdf off/)],
    [expect.stringMatching(/^0\.1\.5-rc\.1 has the row session-title-llm off/)],
    [expect.stringMatching(/^0\.1\.2-rc\.1 has the row session-title-llm off/)],
    [''],
  ])
})
