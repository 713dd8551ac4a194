import type { Readable } from 'node:stream'

/**
 * Calls `onLine` with each whole line: a killed peer can leave half of one. Node's readline will not do for JSON, as it
 * also ends a line at U+2028 and U+2029, which a string may hold.
 */
export function onJsonLines(stream: Readable, onLine: (line: string) => void): void {
  let unfinishedLine = ''
  stream.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n')
    lines[0] = unfinishedLine + lines[0]
    unfinishedLine = lines.pop() ?? ''
    for (const line of lines) onLine(line)
  })
}

/**
 * JSON text as one line, even for a reader that ends lines at U+2028 and U+2029. The replacements are safe: in valid
 * JSON a raw line break is only whitespace, and those two characters occur only in strings.
 */
export function asJsonLine(json: string): string {
  return `${json
    .replace(/[\r\n]/g, ' ')
    .replaceAll('\u2028', '\\u2028')
    .replaceAll('\u2029', '\\u2029')}\n`
}
