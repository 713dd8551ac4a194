import { existsSync, globSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import * as z from 'zod'
import { generatedFiles } from '../../scripts/reference/pages.ts'
import { WAIVABLE } from '../../src/project/waivable.ts'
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

test('each finding of the gates is in the manual, marked if it can be waived', () => {
  const rows = [...read(ROOT, 'docs/findings.md').matchAll(/^\| `(\w+)`(\*?)/gm)]
  expect(
    rows
      .filter(([, , mark]) => mark)
      .map(([, code]) => code)
      .toSorted(),
  ).toEqual(WAIVABLE.toSorted())
  const source = filesOf('src/{gates/{check/**/*,compat/*,surface/*},cli/gates/corpus}.ts')
    .map((file) => read(ROOT, file))
    .join()
  const codes = [...source.matchAll(/(?:failed\(\s*|code: )'(\w+)'/g)].map(([, code]) => code)
  expect(rows.map(([, code]) => code)).toEqual(expect.arrayContaining(codes))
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
