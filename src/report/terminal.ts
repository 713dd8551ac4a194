import { AsyncLocalStorage } from 'node:async_hooks'
import { styleText } from 'node:util'
import { redactor } from './redactor.ts'

type Style = Parameters<typeof styleText>[0]

/** Colours `text` where `stream` is a terminal that wants colour. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return styleText(style, text, { stream })
}

/** Text for people: without secrets, and unable to drive a terminal. */
export function printable(text: string): string {
  return escapeControls(redactor.redact(text))
}

/** Shows control and invisible characters as escapes. */
export function escapeControls(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\uFFFE\uFFFF]/gu, (character) => {
    return `\\u{${character.codePointAt(0)?.toString(16)}}`
  })
}

const listener = new AsyncLocalStorage<(line: string) => void>()

/** Says what is going on: on stderr, unless the work was started by `withProgress`. */
export function progress(line: string): void {
  const listen = listener.getStore()
  if (listen) listener.exit(() => listen(printable(line)))
  else process.stderr.write(`${printable(line)}\n`)
}

export function withProgress<T>(listen: (line: string) => void, work: () => T): T {
  return listener.run(listen, work)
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
