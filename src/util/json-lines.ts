import type { Readable } from 'node:stream'

/**
 * Calls `onLine` with each whole line: a killed peer can leave half of one. Node's readline will not do for JSON, as it
 * also ends a line at U+2028 and U+2029, which a string may hold.
 */
export function onJsonLines(stream: Readable, onLine: (line: string) => void): void {
  let begun = ''
  stream.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n')
    lines[0] = begun + lines[0]
    begun = lines.pop() ?? ''
    for (const line of lines) onLine(line)
  })
}

/** JSON text as one line for any reader. A raw line break in it can only be spacing, and those two only in a string. */
export function asJsonLine(json: string): string {
  return `${json
    .replace(/[\r\n]/g, ' ')
    .replaceAll('\u2028', '\\u2028')
    .replaceAll('\u2029', '\\u2029')}\n`
}
