import { serveGateway } from '../gateway/serve.ts'
import { gatewaySettings } from '../gateway/settings.ts'
import { makeFolders } from '../instance/instance.ts'
import { ownRoot } from '../instance/own-home.ts'
import { provenHost } from '../instance/proof.ts'
import { findPluginDir } from '../plugin/plugin.ts'
import { resolveSettings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'

export default async function (flags: { plugin?: string; port?: string; hostVersion?: string }): Promise<void> {
  const gateway = gatewaySettings(flags.port)
  const pluginDir = findPluginDir(flags.plugin, 'example')
  const settings = resolveSettings(pluginDir, { hostVersion: flags.hostVersion })
  // Never the user's own home: the Web UI there would not respect who owns a session.
  const { home, workspace } = makeFolders(ownRoot('gateway', pluginDir, await provenHost(settings.host)))
  progress(`Sessions are kept in ${home}`)
  await serveGateway({ pluginDir, home, workspace, bind: '127.0.0.1' }, settings, gateway)
}
