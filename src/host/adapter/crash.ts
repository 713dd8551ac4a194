import { stripVTControlCharacters } from 'node:util'
import { lastLines } from '../../report/terminal.ts'
import { withoutUrl } from './output.ts'

const LONGEST_CAUSE = 1000

/**
 * What DSH or Node printed about the error that ended a host, if either did. All before it may be a plugin's own
 * output, and an error that stands there was handled.
 */
export function fatalReport(output: string): string | undefined {
  const start = output.search(/dsh: fatal [\w ]+: |dsh: startup failed: |^FATAL ERROR: /m)
  if (start >= 0) return output.slice(start)
  if (!/^Node\.js v\d/m.test(output)) return undefined
  // Node begins with the file and the line of the throw.
  const heading = [...output.matchAll(/^(?:file:|node:|\/).*:\d+$/gm)].at(-1)
  return output.slice(heading?.index)
}

/** The report without any later error: DSH unloads its plugins after its own, and they may print more. */
export function fatalError(output: string): string {
  const report = fatalReport(output) ?? ''
  return report.startsWith('dsh: fatal ') ? report.replace(/\n\w*Error\b[^]*/, '') : report
}

/** Finds the cause in what a host printed as it died: one line among pages of nested stack traces. */
export function explainCrash(output: string): string {
  const report = fatalReport(output)
  const cause = report && (failedRow(report) ?? thrownMessage(fatalError(output)))
  if (cause) return shortened(cause)
  const last = lastLines(withoutUrl(output).replace(/^\s+at .*\n?/gm, ''), 3).trim()
  return last ? `it exited, and the last that it printed was: ${shortened(last)}` : 'it exited without a word'
}

function shortened(text: string): string {
  const plain = stripVTControlCharacters(text)
  return plain.length > LONGEST_CAUSE ? `${plain.slice(0, LONGEST_CAUSE)}…` : plain
}

function failedRow(report: string): string | undefined {
  const [, row, packageName, cause] =
    /failed to (?:import|apply) loader entry (\S+) \((?!cordis:)(\S+)\): (.*(?:\n {2}- .*)*)/.exec(report) ?? []
  if (cause) return `row "${row}" (${packageName}) failed: ${cause.replace(/\n {2}- /g, ' ')}`
  const [, listedRow, listedPackage, failure] =
    /^Failed plugins.*\n {2}(\S+).*\n {4}Package: (\S+)\n {4}(?:\w*Error: )?(.*)/m.exec(report) ?? []
  if (failure) return `row "${listedRow}" (${listedPackage}) failed: ${failure}`
  const [, waiter, services] =
    /^ {2}Plugin +Missing services\n {2}(\S+).* {2}(.*)/m.exec(report) ??
    /^(\S+): pending \(waiting for services?: (.*)\)$/m.exec(report) ??
    []
  return waiter && `${waiter} waits for a service that never comes: ${services}`
}

function thrownMessage(report: string): string | undefined {
  const [, thrown] =
    /^(?:dsh: fatal [\w ]+|FATAL ERROR): (?:\w*Error(?: \[\w+\])?: )?([^]*)/.exec(report) ??
    /^\w*Error(?: \[\w+\])?: ([^]*)/m.exec(report) ??
    // Node prints a thrown value that is not an Error below the carets that mark the column.
    /^\s*\^+\n+([^]*)/m.exec(report) ??
    []
  // A message ends at its stack, or at the error that caused it. Without either, it is one line plus the indented lines
  // of a printed object.
  const [message] = /^[^]*?(?=\n\s+at |\n\w*Error\b)|^.*(?:\n(?: +\S|[}\]]).*)*/.exec(thrown ?? '') ?? []
  return message
    ?.replace(/\s*\n\s*/g, ' ')
    .trim()
    .replace(/^dsh: (plugin tree failed to load: )?(failed to apply .*?\(cordis:include\): )?/, '')
}
