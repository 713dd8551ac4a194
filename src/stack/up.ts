import { setTimeout as sleep } from 'node:timers/promises'
import { refuseNoRoom } from '../model/settings.ts'
import type { Project } from '../project/project.ts'
import { progress } from '../report/terminal.ts'
import { interruptible } from '../util/interrupt.ts'
import { type ComposeContext, prepareCompose, runCompose } from './compose.ts'
import { serviceFailure } from './diagnosis.ts'
import { ensureImages } from './images.ts'
import { settleRunningModel } from './model-change.ts'
import { type ModelChoice, type ModelKind, chooseModel } from './model-choice.ts'
import {
  MODEL_SERVICE,
  type Service,
  TEST_SERVICE,
  WEB_SERVICE,
  inspectService,
  serviceLog,
  webUrl,
} from './services.ts'
import { type Stack, modelService, ownServices } from './stack.ts'
import { hasFailed, untilHealthy } from './wait.ts'
import { provideWeights } from './weights.ts'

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

export async function up(stack: Stack & { pluginDir: string }, project: Project, options: UpOptions): Promise<StackUp> {
  const { engine } = stack
  const { model: settings } = project.settings
  const running = await settleRunningModel(stack, settings, options.model)
  const choice = await chooseModel(settings, running, options.model, (await engine.api.info()).MemTotal / 2 ** 20)
  progress(`Model: ${choice.summary}`)
  const length = choice.variables.VLLM_MAX_MODEL_LEN
  if (length) refuseNoRoom({ ...settings, contextWindow: Number(length) })
  using compose = await prepareCompose(stack, project, choice.variables)
  await ensureImages(compose, options.build ?? false)

  if (choice.isToStart) {
    await provideWeights(engine)
    await start(compose, [MODEL_SERVICE], 'model')
  }
  await start(compose, [WEB_SERVICE, TEST_SERVICE])

  const own = await ownServices(stack)
  const web = own.find((service) => service.name === WEB_SERVICE) as Service
  const model = choice.kind === 'external' ? undefined : await modelService(engine)
  // A host that waits for a debugger never turns healthy by itself, so only its URL is waited for.
  const { inspect } = project.settings
  while (inspect?.waits && !(await webUrl(engine.api, web)) && !hasFailed(await inspectService(engine.api, web.id)))
    await interruptible(sleep(500))
  const awaited = own.filter(({ id }) => id !== web.id || !inspect?.waits)
  await untilHealthy(engine.api, model ? [model, ...awaited] : awaited, async ({ id }, waiting) => {
    if (id === web.id && waiting.some(({ name }) => name === MODEL_SERVICE))
      progress(`The Web UI is up, and will answer when the model is ready: ${await webUrl(engine.api, web)}`)
  })
  const log = await serviceLog(engine.api, web)
  const addresses = [/^Inspector .*$/gm, /^Debugger listening .*$/gm].flatMap((line) => log.match(line)?.at(-1) ?? [])
  const notes = [...[...log.matchAll(/^Note: (.*)$/gm)].map(([, note = '']) => note), ...addresses]
  return { project: stack.project, model: choice.kind, url: await webUrl(engine.api, web), notes }
}

async function start(compose: ComposeContext, services: string[], part?: 'model'): Promise<void> {
  progress(`Starting ${services.join(' and ')}`)
  // A stopped container may belong to a shared network that has since been removed and made again.
  await runCompose(compose, ['rm', '--force', ...services], part)
  const result = await runCompose(compose, ['up', '--detach', '--no-build', ...services], part)
  if (!result.ok) throw serviceFailure(services[0] ?? '', result.output.replace(/^.*level=warning.*\n/gm, ''))
}
