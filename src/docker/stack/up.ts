import { join, resolve } from 'node:path'
import { refuseNoRoom } from '../../model/settings.ts'
import type { Settings } from '../../project/settings.ts'
import { progress } from '../../report/terminal.ts'
import { jsonText, tempFolder, writeText } from '../../util/files.ts'
import { choosePort } from '../../util/http.ts'
import { variable } from '../../util/variables.ts'
import { serviceFailure } from './diagnosis.ts'
import { ensureImages, showSteps } from './images.ts'
import { type ModelChoice, type ModelKind, chooseModel } from './model-choice.ts'
import { MODEL_SERVICE, TEST_SERVICE, WEB_SERVICE, logText, webUrl } from './services.ts'
import { type ComposeCall, type Stack, compose, modelService, ownServices, sharedName } from './stack.ts'
import { untilHealthy } from './wait.ts'

export interface UpOptions {
  model?: ModelKind | undefined
  build?: boolean | undefined
}

export interface StackUp {
  project: string
  model: ModelChoice['kind']
  url: string | undefined
  notes: string[]
}

export async function up(stack: Stack, settings: Settings, options: UpOptions): Promise<StackUp> {
  const { engine, project } = stack
  const choice = await chooseModel(settings.model, await modelService(engine), options.model)
  progress(`Model: ${choice.summary}`)
  const length = choice.variables.VLLM_MAX_MODEL_LEN
  if (length) refuseNoRoom({ ...settings.model, contextWindow: Number(length) })
  await ensureImages(stack, options.build ?? false)

  const workspace = variable('WORKSPACE_DIR')
  const variables = {
    LLM_MODEL: settings.model.name,
    SYSTEMONE_MODEL: settings.model.systemone,
    ...choice.variables,
    PLUGIN_DIR: stack.pluginDir,
    // Compose would take a relative path as relative to its own file.
    WORKSPACE_DIR: workspace && resolve(workspace),
    DSH_PORT: String(await webPort(stack, settings)),
  }
  if (choice.file) await start([MODEL_SERVICE], { project: sharedName(), file: choice.file, variables })
  using scratch = tempFolder()
  const override = join(scratch.path, 'compose.env.json')
  // Names only: Compose takes the values from this environment.
  const service = { environment: Object.fromEntries(settings.env.map((name) => [name, null])) }
  writeText(override, jsonText({ services: { [WEB_SERVICE]: service, [TEST_SERVICE]: service } }))
  await start([WEB_SERVICE, TEST_SERVICE], { project, file: 'compose.yml', override, variables })

  const own = await ownServices(stack)
  const model = choice.kind === 'external' ? undefined : await modelService(engine)
  await untilHealthy(engine.api, model ? [model, ...own] : own)
  const web = own.find((service) => service.name === WEB_SERVICE)
  const notes = web ? [...(await logText(engine.api, web)).matchAll(/^Note: (.*)$/gm)].map(([, note = '']) => note) : []
  return { project, model: choice.kind, url: web && (await webUrl(engine.api, web)), notes }
}

async function start(services: string[], call: Omit<ComposeCall, 'args'>): Promise<void> {
  progress(`Starting ${services.join(' and ')}`)
  // A stopped container may belong to a shared network that has since been removed and made again.
  await compose({ ...call, args: ['rm', '--force', ...services] })
  const result = await compose({ ...call, args: ['up', '--detach', '--no-build', ...services], onOutput: showSteps() })
  if (!result.ok) throw serviceFailure(services[0] ?? '', result.output.replace(/^.*level=warning.*\n/gm, ''))
}

/** The port asked for; else the one that the stack has; else the first free one from 3080. */
async function webPort(stack: Stack, settings: Settings): Promise<number> {
  if (settings.port) return settings.port
  const web = (await ownServices(stack)).find((service) => service.name === WEB_SERVICE)
  if (web?.port && web.state !== 'stopped') return web.port
  const published = (await stack.engine.api.listContainers()).flatMap((container) =>
    container.Ports.map((port) => port.PublicPort),
  )
  return choosePort(undefined, published)
}
