import { serveGateway } from '../../gateway/serve.ts'
import { forgetToken, gatewaySettings } from '../../gateway/settings.ts'
import { resolveProject } from '../../project/project.ts'
import { progress } from '../../report/terminal.ts'
import { ownHome } from '../../runtime/own-home.ts'

export default async function (flags: { plugin?: string[]; port?: string; hostVersion?: string }): Promise<void> {
  forgetToken()
  const gateway = gatewaySettings(flags.port)
  const project = resolveProject({ plugin: flags.plugin, hostVersion: flags.hostVersion }, 'example')
  // Never the user's own home: the Web UI there would not respect who owns a session.
  const { host, home, workspace } = await ownHome('gateway', project)
  progress(`Sessions are kept in ${home}`)
  await serveGateway({ project, host, home, workspace, bind: '127.0.0.1' }, gateway)
}
