import type { EventEmitter } from 'node:events'
import { faultText } from '../../report/location.ts'
import { printable } from '../../report/terminal.ts'
import { logText } from '../../runtime/health.ts'
import type { DevEvents, Ready } from './events.ts'

export interface Logger {
  info(line: string): void
  error(line: string): void
}

/** A listener that words a server's events as the terminal shows them. */
export function logEvents(server: EventEmitter<DevEvents>, logger: Logger): void {
  server.on('progress', (line) => logger.info(line))
  server.on('output', (text) => logger.info(printable(text)))
  server.on('log', (line) => logger.info(printable(`${line.level} ${logText(line)}`)))
  server.on('thrown', (fault) => logger.error(printable(faultText(fault))))
  let hadErrors = false
  server.on('types', (errors) => {
    if (errors.length > 0) logger.error(printable(typesText(errors)))
    else if (hadErrors) logger.info('The types are right again.')
    hadErrors = errors.length > 0
  })
  server.on('ready', (ready) => logger.info(printable(readyLine(ready))))
  server.on('failure', ({ message, nextStep }) => {
    const advice = nextStep && !/^Correct (that\.|the (source|code))/.test(nextStep) ? `${nextStep} ` : ''
    logger.error(printable(`error ${message}\n${advice}Waiting for the next save.`))
  })
}

export const TERMINAL: Logger = { info: console.error, error: console.error }

export function readyLine({ how, ms, toolCount, tools }: Ready): string {
  const changes = Object.entries(tools ?? {}).flatMap(([what, names]) =>
    names.length > 0 ? `${what} ${names.join(', ')}` : [],
  )
  const summary = tools ? changes.join('; ') || 'the same tools' : `${toolCount} tools`
  return `${how[0]?.toUpperCase()}${how.slice(1)} in ${ms} ms: ${summary}`
}

const MOST_TYPE_ERRORS = 10

function typesText(errors: string[]): string {
  const more = errors.length > MOST_TYPE_ERRORS ? [`and ${errors.length - MOST_TYPE_ERRORS} more`] : []
  return [...errors.slice(0, MOST_TYPE_ERRORS).map((error) => `type error ${error}`), ...more].join('\n')
}
