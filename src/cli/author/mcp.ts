import { once } from 'node:events'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { startDevtools } from '../../dev/inspector/devtools.ts'
import { createMcpServer } from '../../dev/mcp/server.ts'
import { locate } from '../../project/locate.ts'
import { resolveProject } from '../../project/project.ts'
import { type DevHandle, reachDev } from '../../dev/server/control.ts'
import { createDevServer } from '../../dev/server/create.ts'
import { TERMINAL } from '../../dev/server/lines.ts'
import { interruption, stoppedBy, untilInterrupted } from '../../util/interrupt.ts'
import { packagePath, packageVersion } from '../../util/paths.ts'
import { type RunResult, run } from '../../util/process.ts'

export default async function (flags: { plugin?: string[]; hostVersion?: string }): Promise<void> {
  const dirs = locate(flags.plugin, 'none')
  let own: AsyncDisposable | undefined
  let handle: Promise<DevHandle> | undefined
  const connect = async (): Promise<DevHandle> => {
    const find = (): Promise<DevHandle | undefined> => reachDev(dirs, { approve: () => false })
    const running = await find()
    if (running) return running
    const project = resolveProject({ ...flags, plugin: dirs, port: 0 })
    // Clients keep a server's stderr, so the URLs with their token stay out of it.
    own = await startDevtools(createDevServer(project, { logger: TERMINAL }), project, () => {})
    return (await find()) as DevHandle
  }
  // Each call chains on the last, so that calls which come together start only one server.
  const dev = (): Promise<DevHandle> => {
    const previous = handle ?? connect()
    handle = previous.then((found) => (found.isGone() ? connect() : found), connect)
    return handle
  }
  const chosen = [
    ...dirs.map((dir) => `--plugin=${dir}`),
    ...(flags.hostVersion ? [`--host-version=${flags.hostVersion}`] : []),
  ]
  const disconnected = new AbortController()
  const command = ([name = '', ...args]: string[]): Promise<RunResult> =>
    stoppedBy(disconnected.signal, () =>
      run([process.execPath, packagePath('bin/dsh-dev'), name, ...chosen, ...args], {
        env: { ...process.env, NO_COLOR: '1' },
      }),
    )

  const server = createMcpServer({ dev, command }, packageVersion())
  await server.connect(new StdioServerTransport())
  await Promise.race([untilInterrupted(), once(process.stdin, 'end')])
  disconnected.abort(interruption())
  await server.close()
  const connected = await handle?.catch(() => undefined)
  connected?.[Symbol.dispose]()
  await own?.[Symbol.asyncDispose]()
}
