import { startDevtools } from '../../dev/inspector/devtools.ts'
import { type ProjectOptions, resolveProject } from '../../project/project.ts'
import { createDevServer } from '../../dev/server/create.ts'
import { TERMINAL } from '../../dev/server/lines.ts'
import { isRecord } from '../../util/canonical.ts'
import { untilInterrupted } from '../../util/interrupt.ts'

const EVENTS = ['url', 'ready', 'failure', 'log', 'thrown', 'types', 'debugger', 'output', 'progress'] as const

export default async function (flags: ProjectOptions & { open: boolean; json?: boolean }): Promise<void> {
  const project = resolveProject(flags, 'example')
  const open = flags.open && process.stdout.isTTY && !flags.json
  const server = createDevServer(project, { open, ...(!flags.json && { logger: TERMINAL }) })
  const say = (event: string, value: unknown, line?: string): void => {
    const field = { url: 'url', debugger: 'url', inspector: 'url', types: 'errors' }[event] ?? 'text'
    if (flags.json) console.log(JSON.stringify({ event, ...(isRecord(value) ? value : { [field]: value }) }))
    else if (line) console.log(line)
  }
  for (const event of EVENTS)
    server.on(event, (value: unknown) =>
      say(event, value, { url: `Open ${value}`, debugger: `Debugger listening on ${value}` }[event as string]),
    )
  await using _tools = await startDevtools(server, project, (url) => say('inspector', url, `Inspector ${url}`))
  await untilInterrupted()
}
