import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { withJsonValue, withListItem } from '../../src/scaffold/edits.ts'

const lineEnd = fc.constantFrom('\n', '\r\n')

test('a host is added to a list however that is written, and no byte is lost', async () => {
  const list = fc.constantFrom(
    '',
    'hosts:',
    'hosts: # none',
    'hosts: []',
    'hosts: ~',
    'hosts: [a]',
    'hosts: [\n  "a", # old\n]',
    'hosts:\n- a',
    '"hosts":\n    -   a # old\n    # - z',
  )
  const around = fc.constantFrom('', '# hosts: [z]\n', 'port: 1\n', '---\n')
  await fc.assert(
    fc.property(
      fc.constantFrom('', '\uFEFF'),
      around,
      list,
      fc.constantFrom('', '\n', '\nenv: [A]'),
      lineEnd,
      (mark, head, hosts, tail, end) => {
        const before = (mark + head + hosts + tail).replaceAll('\n', end)
        const after = withListItem(before, 'dsh-dev.yml', 'hosts', 'b')
        const was = parse(before) ?? {}
        expect(parse(after)).toEqual({ ...was, hosts: [...(was.hosts ?? []), 'b'] })
        expect(after).toMatch(
          new RegExp([...before.replace('~', '')].map((one) => one.replace(/[[\]]/, '\\$&')).join('[^]*')),
        )
      },
    ),
  )
})

test('a manifest gets one value, in its own style', async () => {
  const table = fc.dictionary(fc.stringMatching(/^[a-z:@/]{1,6}$/), fc.string(), { minKeys: 1, noNullPrototype: true })
  await fc.assert(
    fc.property(table, fc.constantFrom('  ', '    ', '\t'), lineEnd, (scripts, indent, end) => {
      const written = (value) => `${JSON.stringify(value, null, indent)}\n`.replaceAll('\n', end)
      expect(withJsonValue(written({ scripts }), ['scripts', 'NEW'], '$& "x"')).toBe(
        written({ scripts: { ...scripts, NEW: '$& "x"' } }),
      )
    }),
  )
})
