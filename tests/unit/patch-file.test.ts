import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseRows } from '../../src/host/rows.ts'
import { rowsInBlock, withBlock, withoutBlock } from '../../src/home/patch/block.ts'
import { homeLayout } from '../../src/home/layout.ts'
import { withoutOurs } from '../../src/home/plan/own-state.ts'
import { bringBack, setAside } from '../../src/home/patch/set-aside.ts'
import { rowDigest } from '../../src/home/patch/tidy.ts'
import { JsExpression } from '../../src/util/yaml.ts'

const HELLO = { matches: (row) => row.id === 'hello', kind: 'inserts', owner: 'dsh-dev' }

const blockRow = fc.constantFrom(
  '- id: a\n  disabled: true\n',
  '# about b\n- { id: b, config: { list: [] } } # trailing\n',
  '- id: c\n  config:\n    text: |\n      # >>> not a marker\n      []\n',
  '\n- id: d\n  config:\n    port: !!js process.env.PORT ?? 1\n',
  '- insert:\n  - id: e\n    name: "日本語"\n',
  '-\n  id: f\n',
)
const flowRow = fc.constantFrom(
  '{ id: a }',
  '{"id": "b", "config": {"x": [1]}}',
  '\n  # why\n  { id: c, disabled: !!js "1" }',
)
const body = fc.oneof(
  fc.constantFrom('', '[]\n', '[ ]  # none yet\n', '  []\n', '[\n]\n', '[ # soon\n]\n'),
  fc
    .tuple(fc.array(blockRow, { minLength: 1, maxLength: 4 }), fc.constantFrom('', '  '))
    .map(([rows, margin]) => rows.join('').replace(/^(?=.)/gm, margin)),
  fc.array(flowRow, { minLength: 1, maxLength: 3 }).map((rows) => `[${rows.join(', ')}]\n`),
)
const patchFile = fc
  .record({
    bom: fc.constantFrom('', '\uFEFF'),
    head: fc.constantFrom('', '# header\n', '# header\n\n', '---\n', '%YAML 1.2\n---\n# header\n'),
    body,
    tail: fc.constantFrom('', '# the end\n'),
    eol: fc.constantFrom('\n', '\r\n'),
    finalNewline: fc.boolean(),
  })
  .map(({ bom, head, body, tail, eol, finalNewline }) => {
    const text = head + body + tail
    return bom + (finalNewline ? text : text.trimEnd()).replaceAll('\n', eol)
  })
const ourRows = fc
  .string({ unit: 'grapheme' })
  .chain((plain) =>
    fc
      .constantFrom(plain, `${plain}\n# <<< dsh-dev <<<\n`, `: {[${plain}`, '0o7', '\u2028# >>> dsh-dev >>>\u2028')
      .map((text) => [{ id: 'ours', config: { text, code: new JsExpression(`x + ${JSON.stringify(text)}`) } }]),
  )

test("the block holds our rows, ahead of the user's, and writing it again changes nothing", async () => {
  await fc.assert(
    fc.property(patchFile, ourRows, (text, rows) => {
      const edited = withBlock(text, rows, 'p')
      expect(parseRows(edited, 'p')).toEqual([...rows, ...parseRows(text, 'p')])
      expect(rowsInBlock(edited, 'p')).toEqual(rows)
      expect(withBlock(edited, rows, 'p')).toBe(edited)
      expect(parseRows(withoutBlock(edited, 'p'), 'p')).toEqual(parseRows(text, 'p'))
    }),
    { numRuns: 600 },
  )
})

test('taking the block back gives the original bytes', async () => {
  await fc.assert(
    fc.property(patchFile, ourRows, (text, rows) => {
      const record = { original: { patch: text }, blockRows: rows.map(rowDigest) }
      expect(withoutOurs({ patch: withBlock(text, rows, 'p') }, record, homeLayout('/h')).patch).toBe(text)
    }),
    { numRuns: 600 },
  )
})

test('a block stays where the user has put it', () => {
  const moved = `- id: first\n${withBlock('[]\n', [{ id: 'old' }], 'p')}- id: last\n`
  expect(parseRows(withBlock(moved, [{ id: 'new' }], 'p'), 'p').map((row) => row.id)).toEqual(['first', 'new', 'last'])
})

test('a row that is set aside is gone for DSH and comes back byte for byte', async () => {
  const handWritten = fc.constantFrom(
    '- insert:\n    - id: hello # mine\n      config:\n\n        text: |\n          two\n          lines\n',
    '- insert:\n  - { id: other }\n  - { id: hello }\n  - id: another\n',
    '- insert: [{ id: hello }]\n',
  )
  await fc.assert(
    fc.property(
      fc.array(blockRow, { maxLength: 2 }),
      handWritten,
      blockRow,
      fc.constantFrom('\n', '\r\n'),
      (before, row, after, eol) => {
        const text = `\uFEFF${before.join('')}${row}${after}`.replaceAll('\n', eol)
        const aside = setAside(text, HELLO, 'p')
        expect(JSON.stringify(parseRows(aside, 'p'))).not.toContain('hello')
        expect(bringBack(aside)).toBe(text)
      },
    ),
  )
})

test('a row that shares its line with another is not adopted', () => {
  expect(() => setAside('- insert: [{ id: hello }, { id: other }]', HELLO, 'p')).toThrow('cannot be commented out')
})
