import { addWorkspace } from '../host/web-api.ts'
import { install } from '../install/install.ts'
import { type RunningHost, bootHost } from '../instance/boot.ts'
import { crashError, describeInactive } from '../instance/readiness.ts'
import { LISTEN_FOR_CONTAINERS, refuseLoopbackInContainer, seenFromDockerHost } from '../model/docker-host.ts'
import { listModels } from '../model/endpoint.ts'
import { readPlugin } from '../plugin/plugin.ts'
import { messageOf } from '../support/errors.ts'
import { interruptible } from '../support/interrupt.ts'
import { newToken, sameToken } from '../support/secret.ts'
import { resolveSettings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'
import { inContainer, portNumber, variable } from '../support/variables.ts'
import { startMirror } from './mirror.ts'
import { containerPath } from './paths.ts'
import { startRelay } from './relay.ts'
import { isRunnerKey } from './runner-keys.ts'

/** The `dsh-web` service: the installer, the host and the relay in front of it. */
export async function serveWeb(): Promise<void> {
  const copy = containerPath('data/plugin')
  const home = containerPath('data/home')
  const workspace = containerPath('workspace')
  await using _mirror = await startMirror({ checkout: containerPath('plugin'), copy, shared: [] }, 'run')
  const plugin = readPlugin(copy)
  const settings = resolveSettings(copy)
  if (inContainer()) refuseLoopbackInContainer(settings.model.baseUrl)
  const unreachable = settings.model.isChosenByUser ? whyUnreachable(settings.model.baseUrl) : undefined
  const { host, notes } = await install({ home, plugin, settings, skipTrial: true })
  notes.forEach(progress)

  await using running = await bootHost({ host, home, cwd: workspace, startTimeoutMs: settings.startTimeoutMs })
  await addWorkspace(running.url, workspace)
  if (await unreachable) progress(`Note: ${await unreachable}`)
  const token = newToken()
  await using relay = await startRelay({
    ...(inContainer() ? { port: 3080, bind: '0.0.0.0' } : { port: 0, bind: '127.0.0.1' }),
    accepts: (offered) => sameToken(offered, token) || isRunnerKey(containerPath('runner-keys'), offered),
    upstream: () => running.url,
    trouble: () => trouble(running),
  })
  console.log(`Open http://localhost:${portNumber('DSH_PORT', variable('DSH_PORT')) || relay.port}/?token=${token}`)
  await interruptible(running.exited)
  throw crashError(host, running.output())
}

async function whyUnreachable(baseUrl: string): Promise<string | undefined> {
  const error = await listModels({ baseUrl, apiKey: variable('LOCAL_API_KEY') }).then(() => undefined, messageOf)
  return error && `From the container, ${error} ${baseUrl === seenFromDockerHost(baseUrl) ? '' : LISTEN_FOR_CONTAINERS}`
}

async function trouble(running: RunningHost): Promise<string | undefined> {
  const rows = await running.probe.inactiveRows()
  return rows.length > 0 ? describeInactive(rows) : undefined
}
