import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT, UNMEASURED, newMachine, tempDir, writeFiles } from '../support/machine.ts'

test('cache clear removes what killed runs left, downloads only with --all, and never what is not ours', async () => {
  const cache = join(tempDir(), 'dsh-dev')
  const machine = newMachine({ XDG_CACHE_HOME: join(cache, '..') })
  writeFiles(cache, { 'hosts/1.0.0/big': 'x'.repeat(2 ** 20), 'builds/a.json': '{}', 'mine/notes.txt': '' })
  writeFiles(cache, { 'node26/README': '' })
  writeFiles(machine.tmp, { 'dsh-dev-backup/notes.txt': '' })
  const holdFolder = async () => {
    const source = `import { tempFolder } from ${JSON.stringify(join(ROOT, 'dist/util/temp-folder.js'))}
console.log(tempFolder().path); setInterval(() => {}, 1000)`
    const holder = machine.start([process.execPath, '--input-type=module', '-e', source], { env: UNMEASURED })
    return { ...holder, path: (await holder.next(/(.+)\n/))[1] }
  }
  const live = await holdFolder()
  const killed = await holdFolder()
  await killed.stop('SIGKILL')

  const { folders } = JSON.parse((await machine.cli(['cache', 'list', '--json'])).stdout)
  expect(folders).toContainEqual(expect.objectContaining({ path: join(cache, 'hosts'), bytes: 2 ** 20 }))
  expect(folders.filter(({ kind }) => kind === 'temporary').map(({ path }) => path)).toEqual([killed.path])

  const left = () => readdirSync(cache).filter((name) => name !== 'compiled')
  expect((await machine.cli(['cache', 'clear'])).stdout).toContain('Kept 1.0 MiB of downloads')
  expect(left()).toEqual(['hosts', 'mine', 'node26'])
  expect((await machine.cli(['cache', 'clear', '--all'])).stdout).toContain('"dsh-dev install" again')
  expect(left()).toEqual(['mine'])
  expect(new Set(readdirSync(machine.tmp).map((name) => join(machine.tmp, name)))).toEqual(
    new Set([live.path, join(machine.tmp, 'dsh-dev-backup')]),
  )
})
