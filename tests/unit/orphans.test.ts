import { join } from 'node:path'
import { expect, test } from 'vitest'
import { orphansAmong } from '../../src/gates/corpus/orphans.ts'
import { tapeName } from '../../src/model/tape/name.ts'
import { newMachine, writeFiles } from '../support/machine.ts'
import { writePlugin } from '../support/plugins.ts'
import { asProject } from '../support/project.ts'

test('a test that is skipped, or is under a second config, keeps its tape', async () => {
  const head = "import { describe, test } from 'vitest'\n"
  const dir = writePlugin({
    files: {
      'a.test.ts': `${head}test.skipIf(true)('needs a key', () => {})\ndescribe.skip('later', () => test('on', () => {}))`,
      'vitest.slow.config.mjs': "export default { test: { include: ['*.slow.ts'] } }",
      'b.slow.ts': `${head}test('slow', () => {})`,
    },
  })
  asProject(newMachine(), dir)
  const tape = (file, ...titles) => join(dir, tapeName(dir, { file: join(dir, file), titles }))
  const gone = tape('a.test.ts', 'gone')
  const tapes = [tape('a.test.ts', 'needs a key'), tape('a.test.ts', 'later', 'on'), tape('b.slow.ts', 'slow'), gone]
  expect(await orphansAmong({ dir }, tapes)).toEqual([gone])
  writeFiles(dir, { 'a.test.ts': `${head}describe('later', () => { throw new Error('cannot load') })` })
  await expect(orphansAmong({ dir }, tapes)).rejects.toThrow('cannot load')
})
