import { appendFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ANY_HOST, UNMEASURED, edit, newMachine, read, snapshot, writeFiles } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'
import { THEIR_PATCH, modelsOffered, provider, usedMachine } from '../support/used-home.ts'

test('uninstalling a home that install made keeps only what the user has gained since', async () => {
  const machine = newMachine(ANY_HOST)
  await machine.cli(['install'])
  writeFiles(machine.dshHome, { 'sessions/a.txt': 'x', '.credentials.yaml': 'K: v\n' })
  await machine.cli(['uninstall'])
  expect(Object.keys(snapshot(machine.dshHome)).sort()).toEqual(['.credentials.yaml', 'sessions', 'sessions/a.txt'])
  expect((await machine.cli(['uninstall'])).stdout).toContain('installed nothing')
})

test('what the user put into our own row is in a backup after uninstall', async () => {
  const machine = newMachine(ANY_HOST)
  await machine.cli(['install'])
  edit(join(machine.dshHome, 'profiles/web/cordis.patch.yml'), '32768', '31313')
  const { backup } = JSON.parse((await machine.cli(['uninstall', '--json'])).stdout)
  expect(
    readdirSync(backup, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((file) => read(file.parentPath, file.name))
      .join(),
  ).toContain('31313')
})

test.each([THEIR_PATCH, '[]'])(
  'a provider that is added inside the block outlasts install and uninstall: %j',
  async (patch) => {
    const machine = usedMachine(patch)
    await machine.cli(['install'])
    const addInside = (name) => edit(machine.patch, '      local:\n', `${provider(name, 'inside-model')}      local:\n`)
    addInside('first')
    expect((await machine.cli(['install'])).status).toBe(0)
    addInside('second')
    expect((await machine.cli(['uninstall'])).stdout).toContain('Kept your edits')
    expect(read(machine.patch)).not.toContain('dsh-dev')
    expect(read(machine.patch)).toContain(patch.split('\n')[0].replace('[]', ''))
    await machine.cli(['install'])
    const kept = ['first/inside-model', 'second/inside-model', ...(patch === '[]' ? [] : ['mine/my-model'])]
    expect(await modelsOffered(machine)).toEqual(expect.arrayContaining(kept))
  },
)

test('an edit to the launcher stays, and one to the support bundle is backed up or left', async () => {
  const machine = newMachine({ ...ANY_HOST, ...UNMEASURED })
  const cwd = writePlugin({ files: { 'dsh-dev.yml': 'companions: []' } })
  const launcher = join(machine.home, '.local/bin/dsh')
  const module = join(machine.dshHome, 'profiles/web/dsh-dev/link.js')
  await machine.cli(['install'], { cwd })
  edit(launcher, 'export PATH', 'export PATH MY_PROXY=1')
  appendFileSync(module, '// my first line\n')
  expect((await machine.cli(['install'], { cwd })).status).toBe(0)
  appendFileSync(module, '// my second line\n')
  expect((await machine.cli(['uninstall'], { cwd })).status).toBe(0)
  expect(read(launcher)).toContain('MY_PROXY=1')
  expect(read(module)).toContain('my second line')
  expect(Object.values(snapshot(join(machine.dshHome, 'dsh-dev/backups'))).join()).toContain('my first line')
})
