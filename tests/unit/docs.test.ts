import { existsSync, globSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import * as z from 'zod'
import { generatedFiles } from '../../scripts/reference/pages.ts'
import { RULES } from '../../src/rules/stages.ts'
import { ROOT, read } from '../support/machine.ts'

const filesOf = (pattern) => globSync(pattern, { cwd: ROOT })

test('the generated pages are current', () => {
  for (const [path, text] of Object.entries(generatedFiles())) expect(read(ROOT, path), 'npm run reference').toBe(text)
})

test("the schema takes the manual's example and the bundled files, and refuses a mistake", () => {
  const schema = z.fromJSONSchema(JSON.parse(read(ROOT, 'dsh-dev.schema.json')))
  const [, example] = /```yaml\n([^]*?)```/.exec(read(ROOT, 'docs/configuration.md'))
  for (const text of [
    example,
    ...filesOf('{examples,plugins,templates}/*/dsh-dev.yml').map((file) => read(ROOT, file)),
  ])
    expect(schema.safeParse(parse(text, { logLevel: 'error' })).error, text).toBeUndefined()
  expect(
    [{ host: '1' }, { calls: [{ tool: 'a', expect: 1 }] }].map((value) => schema.safeParse(value).success),
  ).toEqual([false, false])
})

test('each code that a gate gives has a rule, and so a line in the manual', () => {
  const source = filesOf('src/gates/**/*.ts').map((file) => read(ROOT, file))
  const codes = [...source.join().matchAll(/(?:failed\(\s*|code: )'([A-Z_]+)'/g)].map(([, code]) => code)
  // It says that the tests could not be listed, which is no finding about the plugin.
  const ofPlugin = codes.filter((code) => code !== 'TESTS_UNLISTED')
  expect(RULES.map(({ code }) => code)).toEqual(expect.arrayContaining(ofPlugin))
})

test('each link in the manual leads somewhere', () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = filesOf('{.,docs,dev/install,dev/install/*,examples/*,plugins/*}/*.md').flatMap((page) =>
    [...read(ROOT, page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const path = join(ROOT, file ? join(dirname(page), file) : page)
      return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)) ? [] : `${page} ${link}`
    }),
  )
  expect(broken).toEqual([])
})
