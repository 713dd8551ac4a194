import { serveGateway } from '../gateway/serve.ts'
import { gatewaySettings } from '../gateway/settings.ts'
import { ownHome } from '../instance/own-home.ts'
import { findPluginDir } from '../plugin/plugin.ts'
import { resolveSettings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'

export default async function (flags: { plugin?: string; port?: string; hostVersion?: string }): Promise<void> {
  const gateway = gatewaySettings(flags.port)
  const pluginDir = findPluginDir(flags.plugin, 'example')
  const settings = resolveSettings(pluginDir, { hostVersion: flags.hostVersion })
  // Never the user's own home: the Web UI there would not respect who owns a session.
  const { host, home, workspace } = await ownHome('gateway', pluginDir, settings)
  progress(`Sessions are kept in ${home}`)
  await serveGateway({ pluginDir, host, home, workspace, bind: '127.0.0.1' }, settings, gateway)
}
