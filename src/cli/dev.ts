import { join } from 'node:path'
import { whyUnsupported } from '../contract/proof.ts'
import { chooseDevModel } from '../dev/model.ts'
import { DevSession } from '../dev/session.ts'
import { watcherBundles, watcherRow } from '../dev/watcher.ts'
import { linkHostTypes } from '../dsh/types/link.ts'
import { install } from '../install/install.ts'
import { bootHost } from '../instance/boot.ts'
import { ownHome } from '../instance/own-home.ts'
import { serveScript } from '../model/scripted.ts'
import { findPluginDir, readPlugin } from '../plugin/plugin.ts'
import { messageOf } from '../support/errors.ts'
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
  const { host, root, home, workspace } = await ownHome('dev', dir, first)
  await using _onlyOne = await lock(root, 10_000)
  const port = await choosePort(first.port)
  if (readText(join(dir, 'tsconfig.json'))?.includes('.dsh-host'))
    await linkHostTypes(dir, host).catch((error: unknown) => progress(`warn No types: ${messageOf(error)}`))
  const noWatcher = (await whyUnsupported(host, 'channel')) ?? (await whyUnsupported(host, 'prompt'))
  if (noWatcher) progress(`The drift watcher is off on DSH ${host.version}: ${noWatcher}.`)

  await using scripted = await serveScript()
  let announced: string | undefined
  await using session = new DevSession(dir, flags, async (plugin, settings, { onLog, onOutput }) => {
    const model = await chooseDevModel(settings.model, scripted.baseUrl)
    const { notes, description } = await install({
      extras: noWatcher ? [] : watcherBundles(plugin),
      host,
      home,
      plugin,
      settings: { ...settings, model },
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
      overlay: () => [watcherRow(plugin, settings, description.bundles, root)],
      bundles: [plugin],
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
