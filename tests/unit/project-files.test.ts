import { join } from 'node:path'
import { expect, test } from 'vitest'
import { resolveProject } from '../../src/project/project.ts'
import { ProjectFiles } from '../../src/dev/server/changes.ts'
import { writeFiles } from '../support/machine.ts'
import { commitAll, writeBuiltPlugin, writePlugin } from '../support/plugins.ts'

const filesOf = (dir) => new ProjectFiles(resolveProject({ plugin: dir }))

test('a source reaches the host by itself unless all host code is built, and data always does', () => {
  const built = writeBuiltPlugin()
  const files = filesOf(built)
  files.noteUse(join(built, 'skills/a.md'), 'read')
  expect(['src/index.ts', 'skills/a.md'].map((name) => files.reachesHost(join(built, name)))).toEqual([false, true])
  const half = writeBuiltPlugin({ manifest: { main: 'src/host.js' }, files: { 'src/host.js': '' } })
  expect(filesOf(half).reachesHost(join(half, 'src/index.ts'))).toBe(true)
})

test('an edit that is undone before its turn still calls for a build', () => {
  const dir = writeBuiltPlugin()
  const files = filesOf(dir)
  const paths = [join(dir, 'src/a.ts')]
  const save = (text) => (writeFiles(dir, { 'src/a.ts': text }), files.noteSave(paths))
  save('one')
  expect(files.reactionTo(paths, false)?.step).toBe('build')
  save('one')
  expect(files.reactionTo(paths, false)).toBeUndefined()
  save('two')
  save('one')
  expect(files.reactionTo(paths, false)?.step).toBe('build')
})

test('a .env that git ignores calls for a build that is not ours, and another ignored file does not', () => {
  const dir = writePlugin({
    manifest: { main: 'lib/index.js', scripts: { build: 'true' } },
    files: { '.gitignore': '.env\nnotes.txt', '.env': '', 'notes.txt': '' },
  })
  commitAll(dir)
  const files = filesOf(dir)
  expect(['.env', 'notes.txt'].map((name) => files.reactionTo([join(dir, name)], false)?.step)).toEqual([
    'build',
    undefined,
  ])
})
