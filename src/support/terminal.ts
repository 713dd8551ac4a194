import { styleText } from 'node:util'

type Style = Parameters<typeof styleText>[0]

/** Colours `text` where `stream` is a terminal that wants colour. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return styleText(style, text, { stream })
}

/** Shows control and invisible characters as escapes, so that other people's text cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\uFFFE\uFFFF]/gu, (character) => {
    return `\\u{${character.codePointAt(0)?.toString(16)}}`
  })
}

export function progress(line: string): void {
  process.stderr.write(`${printable(line)}\n`)
}

export function indent(text: string, by = '  '): string {
  return text.replace(/^(?=.)/gm, by)
}

export function lastLines(text: string, count: number): string {
  return text.trimEnd().split(/\r?\n/).slice(-count).join('\n')
}

/** Quotes a word for a POSIX shell, where it needs that. */
export function shellWord(word: string): string {
  return /^[\w./:@=+,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}
