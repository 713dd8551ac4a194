import { join } from 'node:path'
import { allowedVersions } from '../../host/adapter/peers.ts'
import type { Row } from '../../host/rows.ts'
import { linkHostTypes } from '../../host/types/link.ts'
import { install } from '../../install/install.ts'
import { serveScript } from '../../model/scripted.ts'
import type { ModelSettings } from '../../model/settings.ts'
import type { Project } from '../../project/project.ts'
import { progress } from '../../report/terminal.ts'
import { whyUnsupported } from '../../runtime/contract/proof.ts'
import { ownHome } from '../../runtime/own-home.ts'
import { BOOT_FAILED } from '../../runtime/readiness.ts'
import { startRuntime } from '../../runtime/runtime.ts'
import { codeOf, messageOf } from '../../util/errors.ts'
import { readText } from '../../util/files.ts'
import { choosePort, isPortFree } from '../../util/http.ts'
import { lock } from '../../util/lock.ts'
import type { Stage } from './stage.ts'
import { watcherBundles, watcherRow } from './drift-watcher.ts'
import { chooseDevModel } from './model.ts'

function wishesOf({ settings, local }: Project): string {
  return JSON.stringify([
    settings.host,
    settings.hosts,
    settings.port,
    local.map(({ manifest }) => allowedVersions(manifest)),
  ])
}

/** The stage of `dev`: a home of the project's own, the drift watcher, and the scripted model where no other answers. */
export async function openOwnStage(first: Project, opensBrowser: boolean): Promise<Stage> {
  const { host, root, home, workspace } = await ownHome('dev', first)
  const onlyOne = await lock(root, 10_000)
  let port = await choosePort(first.settings.port).catch(async (error: unknown) => {
    await onlyOne[Symbol.asyncDispose]()
    throw error
  })
  for (const { dir } of first.plugins.filter((plugin) =>
    readText(join(plugin.dir, 'tsconfig.json'))?.includes('.dsh-host'),
  ))
    await linkHostTypes(dir, host).catch((error: unknown) => progress(`warn No types: ${messageOf(error)}`))
  const noWatcher = (await whyUnsupported(host, 'channel')) ?? (await whyUnsupported(host, 'prompt'))
  if (noWatcher) progress(`The drift watcher is off on DSH ${host.version}: ${noWatcher}.`)
  const scripted = await serveScript()
  let hasStarted = false
  let nextHost: Disposable | undefined
  let earlierNotes: string[] = []
  let overlay: Row[] = []
  let model: ModelSettings | undefined

  const start: Stage['start'] = async (project, watching) => {
    try {
      const openBrowser = opensBrowser && !hasStarted
      const runtime = await startRuntime({
        ...project,
        host,
        home,
        cwd: workspace,
        port,
        openBrowser,
        overlay,
        ...watching,
      })
      hasStarted = true
      nextHost = runtime.prepareRestart()
      await runtime.probe.addWorkspace(workspace).catch((error: Error) => progress(error.message))
      return runtime
    } catch (error) {
      // Another program took the port while this host was loading.
      if (codeOf(error) !== BOOT_FAILED || (await isPortFree(port))) throw error
      const taken = port
      port = await choosePort(project.settings.port)
      progress(`Port ${taken} has been taken: using ${port}.`)
      return start(project, watching)
    }
  }
  return {
    async prepare(project) {
      const settings = { ...project.settings, model: await chooseDevModel(project.settings.model, scripted.baseUrl) }
      model = settings.model
      const extras = noWatcher ? [] : watcherBundles(project)
      const { notes, description, companions } = await install({
        extras,
        host,
        home,
        project: { ...project, settings },
        isOwnHome: true,
      })
      for (const note of notes.filter((line) => !earlierNotes.includes(line))) progress(note)
      earlierNotes = notes
      overlay = noWatcher ? [] : [watcherRow(project, description.bundles, root)]
      return companions
    },
    start,
    workspace,
    get model() {
      return model
    },
    checksTypes: true,
    suits: (project) => wishesOf(project) === wishesOf(first),
    async [Symbol.asyncDispose]() {
      nextHost?.[Symbol.dispose]()
      await scripted[Symbol.asyncDispose]()
      await onlyOne[Symbol.asyncDispose]()
    },
  }
}
