import { DevSession } from '../dev/session.ts'
import { newToken, sameToken } from '../in-host/door.ts'
import { install } from '../install/install.ts'
import { bootHost } from '../instance/boot.ts'
import { untilInterrupted } from '../support/interrupt.ts'
import { resolveSettings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'
import { inContainer, portNumber, variable } from '../support/variables.ts'
import { startMirror } from './mirror.ts'
import { checkModelUrl } from './model-url.ts'
import { containerPath } from './paths.ts'
import { startRelay } from './relay.ts'
import { isRunnerKey } from './runner-keys.ts'

/** The `dsh-web` service: the installer, the host with hot reload, and the relay in front of it. */
export async function serveWeb(): Promise<void> {
  const copy = containerPath('data/plugin')
  const home = containerPath('data/home')
  const workspace = containerPath('workspace')
  await using _mirror = await startMirror({ checkout: containerPath('plugin'), copy, shared: [] }, 'run')
  await checkModelUrl(resolveSettings(copy).model)

  await using session = new DevSession(copy, {}, async (plugin, settings, { onLog, onOutput }) => {
    const { host, notes } = await install({ home, plugin, settings, isOwnHome: true })
    notes.forEach(progress)
    const running = await bootHost({
      host,
      home,
      cwd: workspace,
      bundles: [plugin],
      config: settings.config,
      startTimeoutMs: settings.startTimeoutMs,
      onLog,
      onOutput,
    })
    await running.probe.addWorkspace(workspace).catch((error: Error) => progress(error.message))
    return running
  })
  await session.start()

  const token = newToken()
  await using relay = await startRelay({
    ...(inContainer() ? { port: 3080, bind: '0.0.0.0' } : { port: 0, bind: '127.0.0.1' }),
    accepts: (offered) => sameToken(offered, token) || isRunnerKey(containerPath('runner-keys'), offered),
    upstream: () => session.running?.url,
    trouble: () => session.health(),
  })
  console.log(`Open http://localhost:${portNumber('DSH_PORT', variable('DSH_PORT')) || relay.port}/?token=${token}`)
  await untilInterrupted()
}
