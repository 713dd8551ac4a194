import { serveGateway } from '../../gateway/serve.ts'
import { gatewaySettings } from '../../gateway/settings.ts'
import { resolveProject } from '../../project/project.ts'
import { startMirror } from './mirror.ts'
import { checkModelUrl } from './model-url.ts'
import { containerPath } from './paths.ts'

/** The `dsh-gateway` service. */
export async function serveGatewayRole(): Promise<void> {
  const gateway = gatewaySettings(undefined)
  const copy = containerPath('data/plugin')
  // Copied once: a service must not change under its callers when someone saves a file.
  await (await startMirror({ checkout: containerPath('plugin'), copy, shared: [] }, 'run'))[Symbol.asyncDispose]()
  const project = resolveProject({ plugin: copy })
  await checkModelUrl(project.settings.model)
  await serveGateway(
    { project, home: containerPath('data/home'), workspace: containerPath('workspace'), bind: '0.0.0.0' },
    gateway,
  )
}
