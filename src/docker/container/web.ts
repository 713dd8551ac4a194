import { join } from 'node:path'
import type { Host } from '../../dsh/host.ts'
import { newToken, sameToken } from '../../in-host/door.ts'
import { install } from '../../install/install.ts'
import { resolveSettings } from '../../project/settings.ts'
import { progress } from '../../report/terminal.ts'
import { startRuntime } from '../../runtime/runtime.ts'
import { DevServer, type Stage } from '../../server/dev-server.ts'
import { logEvents } from '../../server/lines.ts'
import { unlessBroken } from '../../util/errors.ts'
import { untilInterrupted } from '../../util/interrupt.ts'
import { inContainer, portNumber, variable } from '../../util/variables.ts'
import { claimData, copyCheckout, refuseUnwritableWorkspace } from './checkout.ts'
import { checkModelUrl, followingServer } from './model-url.ts'
import { containerPath, withOuterPaths } from './paths.ts'
import { startRelay } from './relay.ts'
import { isRunnerKey } from './runner-keys.ts'

/** The `dsh-web` service: the installer, the host with hot reload, and the relay in front of it. */
export async function serveWeb(): Promise<void> {
  const [home, workspace] = [join(containerPath('data'), 'home'), containerPath('workspace')]
  claimData()
  refuseUnwritableWorkspace()
  await using checkout = await copyCheckout('data')
  // A broken dsh-dev.yml is the server's to report, and to recover from.
  const settings = unlessBroken(() => resolveSettings(checkout.plugins[0]))
  if (settings) await checkModelUrl(settings.model)

  let host: Host
  const stage: Stage = {
    async prepare(project) {
      await checkout.provideDependencies('run')
      const installed = await install({ home, project: followingServer(project), isOwnHome: true })
      installed.notes.forEach(progress)
      host = installed.host
      return installed.companions
    },
    async start(project, { onLog, onOutput }) {
      const runtime = await startRuntime({
        ...project,
        host,
        home,
        cwd: workspace,
        onLog,
        onOutput,
      })
      await runtime.probe.addWorkspace(workspace).catch((error: Error) => progress(error.message))
      return runtime
    },
  }
  await using server = new DevServer({ plugin: checkout.plugins }, async () => stage)
  logEvents(server, { info: progress, error: progress })
  await server.listen()

  const token = newToken()
  await using relay = await startRelay({
    ...(inContainer() ? { port: 3080, bind: '0.0.0.0' } : { port: 0, bind: '127.0.0.1' }),
    accepts: (offered) => sameToken(offered, token) || isRunnerKey(containerPath('runner-keys'), offered),
    upstream: () => server.url,
    trouble: () => server.trouble().then((text) => text && withOuterPaths(text)),
  })
  console.log(`Open http://localhost:${portNumber('DSH_PORT', variable('DSH_PORT')) || relay.port}/?token=${token}`)
  await untilInterrupted()
}
