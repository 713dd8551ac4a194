import { startDevtools } from '../../dev/inspector/devtools.ts'
import { type ProjectOptions, resolveProject } from '../../project/project.ts'
import { createDevServer } from '../../dev/server/create.ts'
import { TERMINAL } from '../../dev/server/lines.ts'
import { replacedHost } from '../../host/replacement.ts'
import { isRecord } from '../../util/canonical.ts'
import { untilInterrupted } from '../../util/interrupt.ts'

const EVENTS = ['url', 'ready', 'failure', 'log', 'thrown', 'types', 'debugger', 'output', 'progress'] as const

/** With --json, the key for an event's value if that is no object. The default is `text`. */
const VALUE_KEYS: Record<string, string> = { url: 'url', debugger: 'url', inspector: 'url', types: 'errors' }

/** Without --json, the logger prints all but these events, which go to stdout. */
const URL_LABELS: Record<string, string> = { url: 'Open', debugger: 'Debugger listening on', inspector: 'Inspector' }

export default async function (flags: ProjectOptions & { open: boolean; json?: boolean }): Promise<void> {
  const project = resolveProject(flags, 'example')
  const open = flags.open && process.stdout.isTTY && !flags.json
  const server = createDevServer(project, { open, ...(!flags.json && { logger: TERMINAL }) })
  const print = (event: string, value: unknown): void => {
    if (flags.json) {
      const fields = isRecord(value) ? value : { [VALUE_KEYS[event] ?? 'text']: value }
      console.log(JSON.stringify({ event, ...fields, ...(event === 'ready' && { replacedHost: replacedHost() }) }))
    } else if (URL_LABELS[event]) {
      console.log(`${URL_LABELS[event]} ${value}`)
    }
  }
  for (const event of EVENTS) server.on(event, (value: unknown) => print(event, value))
  await using _tools = await startDevtools(server, project, (url) => print('inspector', url))
  await untilInterrupted()
}
