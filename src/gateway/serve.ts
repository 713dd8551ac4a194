import { verdictOnRows, warnOf } from '../gates/health.ts'
import type { Host } from '../host/host.ts'
import { homeLayout } from '../home/layout.ts'
import { hostOfHome } from '../install/home-host.ts'
import { install } from '../install/install.ts'
import type { Project } from '../project/project.ts'
import { secretsIn } from '../util/secrets.ts'
import { redactor } from '../report/redactor.ts'
import { progress } from '../report/terminal.ts'
import { requireFeature } from '../runtime/contract/proof.ts'
import { logText } from '../runtime/health.ts'
import { type Runtime, startRuntime } from '../runtime/runtime.ts'
import { messageOf } from '../util/errors.ts'
import { stopSignal, untilInterrupted } from '../util/interrupt.ts'
import { Pool } from './pool.ts'
import { startGateway } from './server.ts'
import type { GatewaySettings } from './settings.ts'

export interface GatewayOptions {
  project: Project
  /** By default, the one that was named, or else the home's. */
  host?: Host
  home: string
  /** The `cwd` of callers that name none. */
  workspace: string
  bind: string
}

/** Sets up the sdk profile and serves it until Ctrl-C. */
export async function serveGateway(
  { project, home, workspace, bind, ...named }: GatewayOptions,
  gateway: GatewaySettings,
): Promise<void> {
  redactor.learn(secretsIn(process.env))
  delete process.env.GATEWAY_TOKEN_SHA256
  const host = named.host ?? (await hostOfHome(homeLayout(home, 'sdk'), project))
  await requireFeature(host, 'gateway')
  const { notes } = await install({
    host,
    home,
    project,
    isOwnHome: true,
    profile: 'sdk',
  })
  notes.forEach(progress)

  const startOne = async (): Promise<Runtime> => {
    const runtime = await startRuntime({
      host,
      home,
      profile: 'sdk',
      cwd: workspace,
      plugins: project.plugins,
      settings: project.settings,
      onObservation(observation) {
        if (observation.type === 'log' && observation.line.level === 'error')
          progress(`error ${logText(observation.line)}`)
      },
    })
    // Not waited for: a client may have the runtime meanwhile. Logged errors are printed as they come.
    verdictOnRows(runtime).then(warnOf, () => {})
    return runtime
  }
  let isOpen = false
  await using pool = new Pool(gateway.poolSize, () => {
    return startOne().catch((error: unknown) => {
      if (isOpen && !stopSignal().aborted) progress(messageOf(error))
      throw error
    })
  })
  await pool.open()
  isOpen = true
  await using server = await startGateway(pool, gateway, bind)
  console.log(`ws://127.0.0.1:${server.port}`)
  await untilInterrupted()
}
