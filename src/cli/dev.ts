import { join } from 'node:path'
import { chooseDevModel } from '../dev/model.ts'
import { DevSession } from '../dev/session.ts'
import { watcherBundles, watcherRow } from '../dev/watcher.ts'
import { install } from '../install/install.ts'
import { bootHost } from '../instance/boot.ts'
import { makeFolders } from '../instance/instance.ts'
import { ownRoot } from '../instance/own-home.ts'
import { provenHost } from '../instance/proof.ts'
import { serveScript } from '../model/scripted.ts'
import { findPluginDir, readPlugin } from '../plugin/plugin.ts'
import { linkHostTypes } from '../plugin/types.ts'
import { readText } from '../support/files.ts'
import { choosePort } from '../support/http.ts'
import { untilInterrupted } from '../support/interrupt.ts'
import { lock } from '../support/lock.ts'
import { resolveSettings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'

export default async function (flags: {
  plugin?: string
  port?: string
  hostVersion?: string
  open: boolean
}): Promise<void> {
  const { dir } = readPlugin(findPluginDir(flags.plugin, 'example'))
  const first = resolveSettings(dir, flags)
  const host = await provenHost(first.host)
  const root = ownRoot('dev', dir, host)
  await using _onlyOne = await lock(root, 10_000)
  const { home, workspace } = makeFolders(root)
  const port = await choosePort(first.port)
  if (readText(join(dir, 'tsconfig.json'))?.includes('.dsh-host')) linkHostTypes(dir, host)

  await using scripted = await serveScript()
  let announced: string | undefined
  await using session = new DevSession(dir, flags, async (plugin, settings, { onLog, onOutput }) => {
    const model = await chooseDevModel(settings.model, scripted.baseUrl)
    const { notes, description } = await install({
      extras: watcherBundles(plugin),
      home,
      plugin,
      settings: { ...settings, host: first.host, model },
      isOwnHome: true,
    })
    if (!announced) notes.forEach(progress)
    const openBrowser = flags.open && !announced && process.stdout.isTTY
    const running = await bootHost({
      host,
      home,
      cwd: workspace,
      port,
      openBrowser,
      overlay: () => [watcherRow(plugin, settings, description.bundles)],
      config: settings.config,
      startTimeoutMs: settings.startTimeoutMs,
      onLog,
      onOutput,
    })
    await running.probe.addWorkspace(workspace).catch((error: Error) => progress(error.message))
    if (running.url !== announced) console.log(`Open ${running.url}`)
    announced = running.url
    return running
  })
  await session.start()
  await untilInterrupted()
}
