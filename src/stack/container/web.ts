import { join } from 'node:path'
import type { Host } from '../../host/host.ts'
import { newToken, sameToken } from '../../host/inside/rows/sign-in.ts'
import { inspectorHandler } from '../../dev/inspector/handler.ts'
import { install } from '../../install/install.ts'
import { resolveSettings } from '../../project/settings.ts'
import { progress } from '../../report/terminal.ts'
import { startRuntime } from '../../runtime/runtime.ts'
import { DevServer } from '../../dev/server/dev-server.ts'
import type { DevEnvironment } from '../../dev/server/environment.ts'
import { logEvents } from '../../dev/server/lines.ts'
import { DevApi } from '../../dev/server/dev-api.ts'
import { unlessBroken } from '../../util/errors.ts'
import { untilInterrupted } from '../../util/interrupt.ts'
import { inContainer, portNumber, variable } from '../../util/variables.ts'
import { copyCheckout } from './checkout.ts'
import { checkModelUrl, followingServer } from './model-url.ts'
import { containerPath, withOuterPaths } from './paths.ts'
import { DEBUGGER_PATH, INSPECTOR_PATH, startRelay } from './relay.ts'
import { isRunnerKey } from './runner-keys.ts'
import { claimData, refuseUnwritableWorkspace } from './volumes.ts'

/** The `dsh-web` service: the installer, the host with hot reload, and the relay in front of it. */
export async function serveWeb(): Promise<void> {
  const home = join(containerPath('data'), 'home')
  const workspace = containerPath('workspace')
  claimData()
  refuseUnwritableWorkspace()
  await using checkout = await copyCheckout('data')
  // A broken dsh-dev.yml is the server's to report, and to recover from.
  const settings = unlessBroken(() => resolveSettings(checkout.plugins[0]))
  if (settings) await checkModelUrl(settings.model)

  let host: Host
  const environment: DevEnvironment = {
    async prepare(project) {
      await checkout.provideDependencies('run')
      const installed = await install({ home, project: followingServer(project), isOwnHome: true })
      installed.notes.forEach(progress)
      host = installed.host
      return installed.companions
    },
    workspace,
    async start(project, watching) {
      const runtime = await startRuntime({
        ...project,
        host,
        home,
        cwd: workspace,
        ...watching,
      })
      await runtime.probe.addWorkspace(workspace).catch((error: Error) => progress(error.message))
      return runtime
    },
  }
  await using server = new DevServer({ plugin: checkout.plugins }, async () => environment)
  logEvents(server, { info: progress, error: progress })
  const inspector = inspectorHandler(new DevApi(server), () => '/')
  let debuggerUrl: string | undefined
  const listening = server.listen()
  // A host that waits for a debugger cannot be reached by one until the relay is up.
  const debuggerListens = new Promise<void>((resolve) => {
    server.on('debugger', (url) => {
      debuggerUrl = url
      resolve()
    })
  })
  await Promise.race([listening, debuggerListens])

  const token = newToken()
  await using relay = await startRelay({
    ...(inContainer() ? { port: 3080, bind: '0.0.0.0' } : { port: 0, bind: '127.0.0.1' }),
    accepts: (offered) => sameToken(offered, token) || isRunnerKey(containerPath('runner-keys'), offered),
    upstream: () => server.url,
    inspector,
    debuggerUrl: () => debuggerUrl,
    trouble: () => server.trouble().then((text) => text && withOuterPaths(text)),
  })
  const address = `localhost:${portNumber('DSH_PORT', variable('DSH_PORT')) || relay.port}`
  console.log(`Open http://${address}/?token=${token}`)
  console.log(`Inspector http://${address}${INSPECTOR_PATH}/`)
  if (debuggerUrl) console.log(`Debugger listening on ws://${address}${DEBUGGER_PATH}?token=${token}`)
  await listening
  await untilInterrupted()
}
