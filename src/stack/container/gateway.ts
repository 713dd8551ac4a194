import { join } from 'node:path'
import { serveGateway } from '../../gateway/serve.ts'
import { forgetToken, gatewaySettings } from '../../gateway/settings.ts'
import { resolveProject } from '../../project/project.ts'
import { copyCheckout } from './checkout.ts'
import { checkModelUrl, followingServer } from './model-url.ts'
import { containerPath } from './paths.ts'
import { claimData, refuseUnwritableWorkspace } from './volumes.ts'

/** The `dsh-gateway` service. */
export async function serveGatewayRole(): Promise<void> {
  forgetToken()
  const gateway = gatewaySettings(undefined)
  claimData()
  refuseUnwritableWorkspace()
  const checkout = await copyCheckout('data')
  // Copied once: a service must not change under its callers when someone saves a file.
  await checkout[Symbol.asyncDispose]()
  await checkout.provideDependencies('run')
  const project = resolveProject({ plugin: checkout.plugins })
  await checkModelUrl(project.settings.model)
  const home = join(containerPath('data'), 'home')
  const workspace = containerPath('workspace')
  await serveGateway({ project: followingServer(project), home, workspace, bind: '0.0.0.0' }, gateway)
}
