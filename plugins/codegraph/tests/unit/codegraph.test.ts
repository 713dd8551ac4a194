import { existsSync, readdirSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'dsh-dev-platform/vitest'
import { codegraph } from '../../src/cli.ts'
import { checkOutRealCode } from '../repository.ts'

test.override('dshOptions', { isolate: false, pluginConfig: { 'dsh-codegraph': { frontloadChars: 120 } } })

test('it indexes a real repository, follows its changes, and frontloads only once there is an index', async ({
  dsh,
}) => {
  checkOutRealCode(dsh.workspace)
  dsh.model.script('one', 'two', 'three')
  const lastRequest = () => JSON.stringify(dsh.model.requests.at(-1).messages)
  await dsh.send('How does planInstall work?')
  expect(lastRequest()).not.toContain('CodeGraph found')
  expect(await dsh.call('codegraph_explore', { query: 'x' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('codegraph_init'),
  })

  expect((await dsh.call('codegraph_init')).text).toMatch(/\d\d files.*typescript/)
  expect(existsSync(join(dsh.workspace, '.codegraph/codegraph.db'))).toBe(true)
  expect(readdirSync(join(dsh.workspace, '.git/hooks')).filter((name) => !name.endsWith('.sample'))).toEqual([])
  await dsh.send('How does planInstall work?')
  expect(lastRequest()).toMatch(/CodeGraph found.*planInstall.*cut at 120 characters/)

  dsh.seed({ 'src/fresh.ts': 'export function freshlyAdded(): number {\n  return 4242\n}\n' })
  expect((await dsh.call('codegraph_status')).text).toContain('1 added')
  expect((await dsh.call('codegraph_sync')).text).toContain('0 added')
  expect((await dsh.call('codegraph_explore', { query: '--help freshlyAdded' })).text).toContain('return 4242')
  renameSync(join(dsh.workspace, 'src/fresh.ts'), join(dsh.workspace, 'src/moved.ts'))
  await dsh.send('What is freshlyAdded?')
  expect(lastRequest()).toContain('src/moved.ts')
})

test('it does not write through a link', async ({ dsh }) => {
  symlinkSync('..', join(dsh.workspace, '.codegraph'))
  expect(await dsh.call('codegraph_init')).toMatchObject({
    isError: true,
    text: expect.stringContaining('behind a link'),
  })
})

test.describe('in a read-only session', () => {
  test.override('dshOptions', { env: { DSH_PERMISSION_MODE: 'read-only' } })

  test('it builds no index, and says when one is out of date', async ({ dsh }) => {
    expect(await dsh.call('codegraph_init')).toMatchObject({
      isError: true,
      text: expect.stringContaining('read-only'),
    })
    expect(readdirSync(dsh.workspace)).toEqual([])

    dsh.seed({ 'a.ts': 'export function first() {}' })
    await codegraph(['init', dsh.workspace], dsh.workspace, AbortSignal.timeout(60_000))
    dsh.seed({ 'b.ts': 'export function second() {}' })
    expect((await dsh.call('codegraph_explore', { query: 'second' })).text).toMatch(
      /^The index is out of date.* 1 files were added/,
    )
  })
})
