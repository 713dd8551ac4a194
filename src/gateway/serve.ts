import { requireFeature } from '../contract/proof.ts'
import type { Host } from '../dsh/host.ts'
import { hostOfHome } from '../install/home-host.ts'
import { install } from '../install/install.ts'
import { type RunningHost, bootHost } from '../instance/boot.ts'
import { logText } from '../instance/silent-faults.ts'
import { readPlugin } from '../plugin/plugin.ts'
import { homeLayout } from '../profile/layout.ts'
import { messageOf } from '../support/errors.ts'
import { interrupted, untilInterrupted } from '../support/interrupt.ts'
import type { Settings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'
import { Pool } from './pool.ts'
import { startGateway } from './server.ts'
import type { GatewaySettings } from './settings.ts'

export interface GatewayPlace {
  pluginDir: string
  /** By default, the one that was named, or else the home's. */
  host?: Host
  home: string
  /** The `cwd` of callers that name none. */
  workspace: string
  bind: string
}

/** Sets up the sdk profile and serves it until Ctrl-C. */
export async function serveGateway(
  { pluginDir, home, workspace, bind, ...named }: GatewayPlace,
  settings: Settings,
  gateway: GatewaySettings,
): Promise<void> {
  // Nothing that is started from here on inherits it.
  delete process.env.GATEWAY_TOKEN
  const plugin = readPlugin(pluginDir)
  const host = named.host ?? (await hostOfHome(homeLayout(home, 'sdk'), pluginDir, settings))
  await requireFeature(host, 'gateway')
  const { notes } = await install({
    host,
    home,
    plugin,
    settings,
    isOwnHome: true,
    profile: 'sdk',
  })
  notes.forEach(progress)

  const startRuntime = (): Promise<RunningHost> => {
    return bootHost({
      host,
      home,
      profile: 'sdk',
      cwd: workspace,
      bundles: [plugin],
      config: settings.config,
      startTimeoutMs: settings.startTimeoutMs,
      onLog: (line) => line.level === 'error' && progress(`error ${logText(line)}`),
    })
  }
  let isOpen = false
  await using pool = new Pool(gateway.poolSize, () => {
    return startRuntime().catch((error: unknown) => {
      if (isOpen && !interrupted.aborted) progress(messageOf(error))
      throw error
    })
  })
  await pool.open()
  isOpen = true
  await using server = await startGateway(pool, gateway, bind)
  console.log(`ws://127.0.0.1:${server.port}`)
  await untilInterrupted()
}
