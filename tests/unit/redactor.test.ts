import { inspect } from 'node:util'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Masking } from '../../src/model/tape/mask.ts'
import { secretsIn, stripFingerprints } from '../../src/util/secrets.ts'
import { Redactor } from '../../src/report/redactor.ts'

/** Each has this in its middle, and no filler does, so any trace of it is a leak. */
const CORE = 'ZQZQZQZQ'
const edge = fc.string({ unit: fc.constantFrom(...'ab1 /+&=%"\'\\é密!~'), maxLength: 6 })
const secret = fc
  .array(
    fc.tuple(edge, edge).map((ends) => ends.join(CORE)),
    { minLength: 1, maxLength: 3 },
  )
  .map((lines) => lines.join('\n'))
const filler = fc.string({ unit: fc.constantFrom(...'xy Z\n"%'), maxLength: 12 })
const spelling = fc.constantFrom(
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n  '),
  (text) => JSON.stringify(text),
  (text) => JSON.stringify(JSON.stringify({ text })),
  (text) => inspect({ text }),
  (text) => new URLSearchParams({ text }).toString(),
  encodeURIComponent,
  encodeURI,
)

function knowing(table) {
  const redactor = new Redactor()
  redactor.learn(secretsIn(table))
  return redactor
}

test('no spelling of a secret gets through, however the text is cut into pieces', async () => {
  await fc.assert(
    fc.property(secret, spelling, filler, filler, fc.array(fc.nat(80)), (token, spell, before, after, cuts) => {
      const text = before + spell(token) + after
      const redactor = knowing({ token })
      let streamed = ''
      const stream = redactor.stream((piece) => (streamed += piece))
      const ends = [0, ...cuts.toSorted((a, b) => a - b), text.length]
      for (const [at, end] of ends.slice(1).entries()) stream.write(text.slice(ends[at], end))
      stream.flush()
      expect(redactor.redact(text)).not.toContain('QZQ')
      expect(streamed).toBe(redactor.redact(text))
    }),
  )
})

function streamOf(table, ...calls) {
  const emitted = []
  const stream = knowing(table).stream((text) => emitted.push(text))
  for (const pieces of calls) {
    for (const piece of pieces) stream.write(piece)
    stream.flush()
  }
  return emitted
}

test('a stream passes on whole lines, and loses no text', async () => {
  const piece = fc.constantFrom('s', 'sk-01', ' ', 'http://a.invalid ', '\n', 'a\nb')
  await fc.assert(
    fc.property(fc.array(fc.array(piece)), (calls) => {
      const emitted = streamOf({ token: 'sk-0123456789abcdef' }, ...calls)
      expect(emitted.join('')).toBe(calls.flat().join(''))
      expect(emitted.filter((text) => !text.endsWith('\n')).length).toBeLessThanOrEqual(calls.length)
    }),
  )
})

test.each([
  ['the rest of a secret', 'key sk-', '0123456789abcdef!', ['key sk-', '⟦secret.token⟧!']],
  ['a long start of a secret, flushed twice', 'key sk-012345', '', ['key ⟦secret.token⟧']],
  ['a long start of a secret', 'key sk-012345', 'unrelated', ['key ⟦secret.token⟧', 'unrelated']],
  ["a URL's key", 'http://a.invalid/?key=abcdef123', 'Done', ['http://a.invalid/?key=⟦secret.key⟧', 'Done']],
])('around a flush, %s is masked and other text is not', (_, before, after, expected) => {
  expect(streamOf({ token: 'sk-0123456789abcdef' }, [before], [after])).toEqual(expected)
})

test('a secret of several lines is held back in the very piece with which it becomes known', () => {
  const redactor = new Redactor()
  redactor.follow(() => secretsIn({ token: 'ab12\ncd34-ef56' }))
  const emitted = []
  const stream = redactor.stream((text) => emitted.push(text))
  stream.write('ab12\n')
  stream.write('cd34-ef56\n')
  expect(emitted).toEqual(['⟦secret.token⟧\n'])
})

test('text without a secret stays as it is', async () => {
  await fc.assert(fc.property(secret, filler, (token, text) => void expect(knowing({ token }).redact(text)).toBe(text)))
})

test('on a tape every spelling is masked, and filled back exactly', async () => {
  await fc.assert(
    fc.property(secret, spelling, filler, (token, spell, before) => {
      const masking = new Masking(secretsIn({ token }))
      const masked = masking.request(before + spell(token))
      expect(masked).not.toContain('QZQ')
      expect(masking.fill(masked)).toBe(before + spell(token))
    }),
  )
})

test.each([
  ['cut short', "expected 'sk-0123456789…' to be"],
  ['coloured', 'sk-01\u001B[7m23456789ab\u001B[27mcdef'],
  ['in Basic authentication', Buffer.from('me:sk-0123456789abcdef').toString('base64')],
  ['overlapping another', 'sk-0123456789abcdef-0123'],
])('a secret that is %s is masked', (_how, text) => {
  const redacted = knowing({ apiKey: 'sk-0123456789abcdef', token: 'abcdef-0123' }).redact(text)
  expect([redacted.includes('⟦secret.'), redacted.includes('0123')]).toEqual([true, false])
})

test('a value that may be no secret is hidden on tape, and a change to it shows', () => {
  const masked = (name, value) => new Masking(secretsIn({ [name]: value })).request(`in ${value}`)
  expect(masked('projectKey', 'ALPHA-TEAM')).not.toContain('ALPHA')
  expect(masked('projectKey', 'ALPHA-TEAM')).not.toBe(masked('projectKey', 'OMEGA-TEAM'))
  expect(masked('apiKey', 'ALPHA-TEAM')).toBe(masked('apiKey', 'OMEGA-TEAM'))
  // As the first release wrote it.
  expect(stripFingerprints(masked('projectKey', 'ALPHA-TEAM'))).toBe('in ⟦secret.projectKey⟧')
})

test('names that are no secret keep their values', () => {
  const table = {
    PATH: '/usr/local/bin:/x',
    PWD: 'somewhere',
    passThrough: 'enabled',
    COMPASS: 'north-east',
    url: 'http://host:8080/a@b',
  }
  expect(secretsIn(table)).toEqual({})
})

test.each([
  ['https://api.invalid/v1?q=cats&api_key=abc123def#top', 'https://api.invalid/v1?q=cats&api_key=⟦secret.api_key⟧#top'],
  ['"https://ghp_0123456789@git.invalid/a.git"', '"https://⟦secret.user⟧@git.invalid/a.git"'],
  ['redis://:pass@word@db.invalid', 'redis://:⟦secret.password⟧@db.invalid'],
  ['https://b.invalid/x?sv=1&sig=a%2Fb%2Bc', 'https://b.invalid/x?sv=1&sig=⟦secret.sig⟧'],
  ['postgres://postgres@db.invalid/app?sortKey=created', undefined],
  ['https://a.invalid/#access_token=abc123def', 'https://a.invalid/#access_token=⟦secret.access_token⟧'],
  ['mysql://app:pa#ss?word@db.invalid', 'mysql://app:⟦secret.password⟧@db.invalid'],
  ['https://registry.invalid/@scope/package', undefined],
  ['http://localhost:3000?email=someone@b.invalid&page_token=abcdefgh', undefined],
  ['https://first.last@git.invalid/a.git', undefined],
  ['http://127.0.0.1:3080/?token=0123456789abcdef', undefined],
])('a URL that nobody has named, %s, loses its credentials and no more, in any pieces', (url, clean = url) => {
  for (let cut = url.indexOf('://') + 3; cut <= url.length; cut++) {
    let streamed = ''
    const stream = new Redactor().stream((text) => (streamed += text))
    for (const piece of [url.slice(0, cut), url.slice(cut)]) stream.write(piece)
    stream.flush()
    expect(streamed).toBe(clean)
  }
})

test('the parts of a login or of a URL are secret alone too, and a way to sign in is none', () => {
  const redactor = knowing({ BASIC_AUTH: 'admin:first-one', url: 'https://a.invalid/?key=second-one', auth: 'oauth2' })
  expect(redactor.redact('admin first-one second-one oauth2')).toBe(
    'admin ⟦secret.BASIC_AUTH_password⟧ ⟦secret.url_key⟧ oauth2',
  )
})

test('a password that is a number, and a token among the arguments of a server, are secrets', () => {
  const args = ['--token', 'first-one', '--api-key=second-one', '--mode', 'read-only']
  expect(
    knowing({ password: 98765432101, maxTokens: 100000000, args }).redact(
      '98765432101 100000000 first-one second-one read-only',
    ),
  ).toBe('⟦secret.password⟧ 100000000 ⟦secret.token⟧ ⟦secret.api-key⟧ read-only')
})

test.each([
  [{ FB_PAGE_TOKEN: 'first-one' }, 'first-one'],
  [{ password: 'default' }, 'default'],
  [{ DATABASE_URL: 'mysql://app:fi<rs>t@db.invalid' }, 'fi<rs>t'],
  [{ DATABASE_URL: 'mysql://app:123#first@db.invalid' }, '123#first'],
])('what only looks harmless in a text is a secret in %j', (table, value) => {
  expect(knowing(table).redact(value)).toMatch(/^⟦secret\.\w+⟧$/)
})
