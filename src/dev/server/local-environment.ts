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
import type { DevEnvironment } from './environment.ts'
import { watcherBundles, watcherRow } from './drift-watcher.ts'
import { chooseDevModel } from './model.ts'

/** The settings that choose the host and the port. A change to them takes a new environment. */
function environmentKey({ settings, local }: Project): string {
  return JSON.stringify([
    settings.host,
    settings.hosts,
    settings.port,
    local.map(({ manifest }) => allowedVersions(manifest)),
  ])
}

/** For `dev`: a home of the project's own, the drift watcher, and the scripted model where no other answers. */
export async function openLocalEnvironment(first: Project, opensBrowser: boolean): Promise<DevEnvironment> {
  const { host, root, home, workspace } = await ownHome('dev', first)
  const homeLock = await lock(root, 10_000)
  let port = await choosePort(first.settings.port).catch(async (error: unknown) => {
    await homeLock[Symbol.asyncDispose]()
    throw error
  })
  for (const { dir } of first.plugins) {
    const usesHostTypes = readText(join(dir, 'tsconfig.json'))?.includes('.dsh-host')
    if (!usesHostTypes) continue
    await linkHostTypes(dir, host).catch((error: unknown) => progress(`warn No types: ${messageOf(error)}`))
  }
  const whyNoWatcher = (await whyUnsupported(host, 'channel')) ?? (await whyUnsupported(host, 'prompt'))
  if (whyNoWatcher) progress(`The drift watcher is off on DSH ${host.version}: ${whyNoWatcher}.`)
  const scripted = await serveScript()
  let hasStarted = false
  let nextHost: Disposable | undefined
  let earlierNotes: string[] = []
  let overlay: Row[] = []
  let model: ModelSettings | undefined

  const start: DevEnvironment['start'] = async (project, watching) => {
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
      const extras = whyNoWatcher ? [] : watcherBundles(project)
      const { notes, description, companions } = await install({
        extras,
        host,
        home,
        project: { ...project, settings },
        isOwnHome: true,
      })
      for (const note of notes.filter((line) => !earlierNotes.includes(line))) progress(note)
      earlierNotes = notes
      overlay = whyNoWatcher ? [] : [watcherRow(project, description.bundles, root)]
      return companions
    },
    start,
    workspace,
    get model() {
      return model
    },
    checksTypes: true,
    suits: (project) => environmentKey(project) === environmentKey(first),
    async [Symbol.asyncDispose]() {
      nextHost?.[Symbol.dispose]()
      await scripted[Symbol.asyncDispose]()
      await homeLock[Symbol.asyncDispose]()
    },
  }
}
