import { mkdirSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test as base, expect } from 'dsh-dev-platform/vitest'
import { CHANNEL } from '../../src/api.ts'
import { TEMPLATES, withRoot } from '../roots.ts'

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- a fixture's first argument must be a pattern
  folders: ({}, use) => withRoot(use),
  dshOptions: ({ folders }, use) => use(folders.options),
})

test('every request outside the rules fails, with nothing changed', async ({
  dsh,
  folders: { base, root, outside },
}) => {
  symlinkSync(outside, join(root, 'out'))
  symlinkSync(join(outside, 'not-yet'), join(root, 'broken'))
  mkdirSync(join(root, 'used'))
  writeFileSync(join(root, 'used/README.md'), 'mine')
  const before = readdirSync(base, { recursive: true })
  const good = { root, destination: 'new', template: 'project-engineering', locale: 'en' }
  const destinations = [
    '../x',
    'a/../../x',
    outside,
    '',
    '.',
    'a/..',
    'out',
    'out/x',
    'broken',
    'broken/x',
    'used',
    'used/README.md',
    'used/README.md/x',
    'squash ',
    'x'.repeat(300),
    'a\0b',
  ]
  const changes = [
    ...destinations.map((destination) => ({ destination })),
    { root: outside },
    { root: base },
    { root: '.' },
    { root: join(root, 'used') },
    { template: '--help' },
    { template: 'not-in-rw' },
    { locale: 'fr' },
  ]
  for (const change of changes) {
    const isRefused = await dsh.call('recowork_init', { ...good, ...change }).then(
      (result) => result.isError,
      () => true,
    )
    expect(isRefused, JSON.stringify(change)).toBe(true)
    await expect(dsh.rpc(CHANNEL, 'create', { ...good, ...change, confirmedPath: join(root, 'new') })).rejects.toThrow(
      '"key"',
    )
  }
  await expect(dsh.rpc(CHANNEL, 'create', good)).rejects.toThrow('not been confirmed')
  expect(readdirSync(base, { recursive: true })).toEqual(before)
})

test('it has two tools; a name is only a name; status shows the start of known documents and nothing else', async ({
  dsh,
  folders: { base, root, outside },
}) => {
  expect((await dsh.tools()).map((tool) => tool.name).filter((name) => name.startsWith('recowork'))).toEqual([
    'recowork_init',
    'recowork_status',
  ])
  symlinkSync(root, join(base, 'alias'))
  const place = { root: join(base, 'alias'), destination: 'a/--force; $(x)' }
  expect(await dsh.call('recowork_status', place)).toMatchObject({
    isError: true,
    text: expect.stringContaining('rw-manifest.json'),
  })
  expect(await dsh.call('recowork_init', { ...place, template: 'project-engineering', locale: 'zh' })).toMatchObject({
    isError: false,
  })
  expect(readdirSync(root)).toEqual(['a'])

  const workspace = join(root, place.destination)
  writeFileSync(join(workspace, '工作空间/项目简报.md'), `开头${'长'.repeat(9000)}`)
  for (const path of [join(outside, 'secret.md'), join(workspace, 'README.md')]) writeFileSync(path, 'SECRET')
  rmSync(join(workspace, 'AGENTS.md'))
  symlinkSync(join(outside, 'secret.md'), join(workspace, 'AGENTS.md'))
  const { text } = await dsh.call('recowork_status', place)
  expect(text).toMatch(/项目简报\.md \(cut.*\n开头长{1498}\n[^]*角色设定\.md/)
  expect(text).not.toContain('SECRET')

  const parts = async (destination) => {
    const { blocking, open, brief, stage } = await dsh.rpc(CHANNEL, 'status', { root, destination })
    return [blocking.items.length, open.items.length, brief.items.length > 0, stage?.slice(0, 2)]
  }
  const seen = {}
  for (const [template, locale] of TEMPLATES.flatMap((one) => [
    [one, 'en'],
    [one, 'zh'],
  ])) {
    const destination = `${template}-${locale}`
    await dsh.call('recowork_init', { root, destination, template, locale })
    expect((await parts(destination)).slice(0, 3), destination).toEqual([0, 0, false])
    const { documents, missing } = await dsh.rpc(CHANNEL, 'status', { root, destination })
    expect(missing).toEqual([])
    for (const file of documents.map(({ path }) => join(root, destination, path)))
      writeFileSync(
        file,
        readFileSync(file, 'utf8')
          .replace(/To fill|待填写/g, 'Mine')
          .replace(/\| (Not started|未开始)/, '| In progress'),
      )
    seen[destination] = await parts(destination)
  }
  expect(seen).toEqual({
    'project-engineering-en': [1, 2, true, 'Mi'],
    'project-engineering-zh': [1, 2, true, 'Mi'],
    'idea-engineering-en': [0, 1, true, 'Dr'],
    'idea-engineering-zh': [0, 1, true, '草稿'],
    'learning-engineering-en': [0, 0, true, 'Mi'],
    'learning-engineering-zh': [0, 0, true, 'Mi'],
    'web-design-standard-en': [0, 0, false, undefined],
    'web-design-standard-zh': [0, 0, false, undefined],
  })
})
