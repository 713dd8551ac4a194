const percent = (text: string): string => encodeURIComponent(text.toWellFormed())
const json = (text: string): string => JSON.stringify(text).slice(1, -1)
const hex = (character: string, width: number): string => character.charCodeAt(0).toString(16).padStart(width, '0')

/** The ways in which programs write a value, by the suffix that its placeholder gets. */
const ENCODERS: Record<string, (text: string) => string> = {
  trimmed: (text) => text.trim(),
  json,
  json2: (text) => json(json(text)),
  'json-slashes': (text) => json(text).replaceAll('/', '\\/'),
  'json-ascii': (text) => json(text).replace(/[\u007F-\uFFFF]/g, (character) => `\\u${hex(character, 4)}`),
  quoted: (text) => json(text).replaceAll('\\"', '"').replaceAll("'", "\\'"),
  escaped: (text) => json(text).replaceAll('\\"', '"'),
  url: percent,
  'url-strict': (text) => percent(text).replace(/[!'()*]/g, (character) => `%${hex(character, 2).toUpperCase()}`),
  'url-lower': (text) => percent(text).replace(/%../g, (escape) => escape.toLowerCase()),
  uri: (text) => encodeURI(text.toWellFormed()),
  form: (text) => new URLSearchParams({ '': text }).toString().slice(1),
  ...Object.fromEntries([0, 1, 2].map((offset) => [`base64-${offset}`, (text: string) => insideBase64(text, offset)])),
}

const SHORTEST_SPELLING = 6

/** The part of a longer base64 text that the value alone decides, when `offset` bytes of a group come before it. */
function insideBase64(text: string, offset: number): string {
  const bytes = Buffer.from(' '.repeat(offset) + text)
  return bytes.toString('base64').slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3))
}

/** Every spelling of each secret, by the name of its placeholder. Each line of a longer one counts alone too. */
export function spellingsOf(secrets: Record<string, string>): Record<string, string> {
  const names = new Map(
    Object.entries(secrets)
      .toReversed()
      .map(([name, value]) => [value, name]),
  )
  for (const [name, value] of Object.entries(secrets)) {
    const lines = value.split(/[\r\n]+/).map((line) => line.trim())
    const parts = lines.length > 1 ? lines.filter((line) => !line.startsWith('-----')) : []
    const wholes = [[name, value], ...parts.map((line, at) => [`${name}:line-${at + 1}`, line])] as [string, string][]
    for (const [label, text] of wholes) {
      const encoded = Object.entries(ENCODERS).map(([suffix, encode]) => [`${label}:${suffix}`, encode(text)] as const)
      for (const [key, spelling] of [[label, text] as const, ...encoded])
        if (spelling.length >= SHORTEST_SPELLING && !names.has(spelling)) names.set(spelling, key)
    }
  }
  return Object.fromEntries([...names].map(([spelling, name]) => [name, spelling]))
}
