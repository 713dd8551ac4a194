import { join, relative, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { TITLE_ROW } from '../dsh/adapter/traits.ts'
import { callHost, fetchSignedIn } from '../dsh/web-ui/requests.ts'
import { resolveCompanions } from '../home/companions.ts'
import { type ModelServer, serveModel } from '../model/server.ts'
import { tapeFolder } from '../model/tape/folder.ts'
import type { MaskRules } from '../model/tape/normalize.ts'
import { pluginAround } from '../project/locate.ts'
import type { Plugin } from '../project/plugin.ts'
import { mergeConfig, resolveProject } from '../project/project.ts'
import type { LogLine, Tool, ToolResult } from '../protocol/probe.ts'
import { redactor } from '../report/redactor.ts'
import { callTool } from '../runtime/call.ts'
import { requireFeature } from '../runtime/contract/proof.ts'
import { swallowedError } from '../runtime/health.ts'
import { crashError } from '../runtime/readiness.ts'
import { setUp } from '../runtime/setup.ts'
import { knownValues } from '../runtime/take-view.ts'
import { type Throwaway, startThrowaway } from '../runtime/throwaway.ts'
import { DevError } from '../util/errors.ts'
import { digest, writeText } from '../util/files.ts'
import { isInside, slugOf } from '../util/paths.ts'
import { type Model, TestModel } from './test-model.ts'

/** How a test's host differs from the plugin's dsh-dev.yml. */
export interface HostOptions {
  /** Config values by row id. They are added to those of dsh-dev.yml. */
  pluginConfig?: Record<string, Record<string, unknown>>
  /** Files that the workspace starts with, by relative path. */
  files?: Record<string, string>
  /** Variables for the host, which otherwise gets almost none. */
  env?: Record<string, string>
  /** `true` for those of dsh-dev.yml, or a list. By default there are none. */
  companions?: boolean | string[]
  /** The agent preset of new sessions: `standard`, `minimal`, `cordis`, or `ptc`, which older hosts call `code`. */
  preset?: string
  /** Lets DSH ask the model for session titles. Off by default: that request races the first step. */
  titles?: boolean
  /** Values of this run, such as a test server's address, that stand on tape by name. */
  mask?: Record<string, string>
}

export interface TestIdentity {
  file: string
  titles: string[]
  recordCommand: string
  /** The host of the test's project, where the plugin has a matrix. */
  hostVersion?: string | undefined
  hasPage?: boolean
}

/** What both the Playwright and the vitest fixture offer. */
export interface HostHandle {
  url: string
  workspace: string
  model: Model
  /** What has been sent to `ctx.logger`. */
  logs: LogLine[]
  /** Runs a tool with no model. */
  call(tool: string, args?: object): Promise<ToolResult>
  tools(): Promise<Tool[]>
  /** Calls a channel of `ctx.connection.rpc`, as the plugin's browser code would. */
  rpc(channel: string, endpoint: string, payload?: unknown): Promise<unknown>
  /** Requests a path of the Web UI's server, such as a route of the plugin's, signed in. */
  fetch(path: string, init?: RequestInit): Promise<Response>
  /** Changes DSH's language as its settings page does. An open page follows without a reload. */
  setLocale(locale: 'en' | 'zh'): Promise<void>
  /** Writes files into the workspace. */
  seed(files: Record<string, string>): void
  /** Lets the plugin log errors that match, which otherwise fail the test. */
  allowError(pattern: RegExp): void
}

export interface TestHost {
  handle: HostHandle
  plugin: Plugin
  runtime: Throwaway
  model: TestModel
  /** Stops the host. Returns what must fail the test, and files for its report. */
  finish(hasPassed: boolean): Promise<{ faults: string[]; attachments: Record<string, string> }>
}

/** A request that races the last step, such as a title's, may come just after the test's last line. */
const STRAGGLER_MS = 2000

export async function startTestHost(test: TestIdentity, options: HostOptions): Promise<TestHost> {
  try {
    return await start(test, options)
  } catch (error) {
    throw error instanceof DevError ? new Error(`${error.message}\n${error.nextStep}`) : error
  }
}

async function start(test: TestIdentity, options: HostOptions): Promise<TestHost> {
  const setup = await setUp(resolveProject({ plugin: pluginAround(test.file), hostVersion: test.hostVersion }))
  const { plugin, host } = setup
  await requireFeature(host, 'tools', 'turns', ...(test.hasPage ? (['page'] as const) : []))
  const settings = { ...setup.settings, config: mergeConfig(setup.settings.config, options.pluginConfig ?? {}) }
  const specs = options.companions === true ? settings.companions : options.companions || []
  const companions = (await resolveCompanions(specs, host, plugin.dir)).bundles.filter(
    ({ name }) => !setup.bundles.some((own) => own.name === name),
  )

  let runtime: Throwaway | undefined
  const rules: MaskRules = {
    // At each request, since a secret may be stored while the test runs.
    get known() {
      return { ...(runtime && knownValues(runtime, plugin)), model: new URL(server.baseUrl).host, ...options.mask }
    },
    patterns: settings.masks,
  }
  const model = new TestModel({
    path: join(tapeFolder(plugin.dir, host), tapeName(plugin.dir, test)),
    recordCommand: test.recordCommand,
    setup,
    rules,
  })
  await model.open()
  const server: ModelServer = await serveModel({
    chat: (body, response) => model.answer(body, response),
    modelNames: () => [],
    onRefused: (message) => model.faults.push(message),
  })
  const { presetsRow, presetNames } = host.traits
  const { preset } = options
  const overlay = [
    ...(options.titles ? [] : [{ id: TITLE_ROW, disabled: true }]),
    ...(preset ? [{ id: presetsRow, config: { default: presetNames[preset] ?? preset } }] : []),
  ]
  const stop = async (): Promise<void> => {
    await runtime?.[Symbol.asyncDispose]()
    await server[Symbol.asyncDispose]()
  }
  try {
    const bundles = [...companions, ...setup.bundles]
    runtime = await startThrowaway({ ...setup, settings, bundles, modelUrl: server.baseUrl, overlay, env: options.env })
    const [fault] = await runtime.health()
    if (fault) throw fault
    seed(runtime.workspace, options.files ?? {})
  } catch (error) {
    await stop()
    throw error
  }
  const running = runtime

  const allowed: RegExp[] = []
  const handle: HostHandle = {
    url: running.url,
    workspace: running.workspace,
    model,
    logs: running.logs,
    call: (tool, args = {}) => callTool(running, tool, args, running.workspace),
    tools: () => running.probe.tools(),
    rpc: (channel, endpoint, payload) => callHost(running.url, channel, endpoint, payload),
    fetch: (path, init) => fetchSignedIn(running.url, path, init),
    setLocale: (locale) => running.probe.changeSettings('locale', { preference: locale }),
    seed: (files) => seed(running.workspace, files),
    allowError: (pattern) => void allowed.push(pattern),
  }
  const finish: TestHost['finish'] = async (hasPassed) => {
    const isDue = (): boolean => hasPassed && model.faults.length === 0 && model.isExpectingMore
    for (const since = Date.now(); isDue() && (model.mode !== 'replay' || Date.now() - since < STRAGGLER_MS);)
      await sleep(20)
    const presets = hasPassed && model.mode === 'record' ? await running.probe.presetsInUse().catch(() => []) : []
    const hasCrashed = running.hasStopped()
    await stop()
    const hostFault = hasCrashed
      ? crashError(host, running.output(), 'crashed')
      : swallowedError(running.logs.filter(({ text }) => !allowed.some((pattern) => text.search(pattern) >= 0)))
    await model.close(hasPassed && !hostFault, presets)
    const log = [
      running.output(),
      ...running.logs.map((line) => `${line.level} [${line.rowId ?? 'host'}] ${line.text}`),
    ].join('\n')
    const faults = [...model.faults, ...(hostFault ? [hostFault.message] : [])]
    return redactor.redactDeep({ faults, attachments: { 'host.log': log, ...model.attachments() } })
  }
  return { handle, plugin, runtime: running, model, finish }
}

/** Readable, and with a hash, because two titles may differ only in what a file's name cannot hold. */
function tapeName(pluginDir: string, { file, titles }: TestIdentity): string {
  return `${slugOf(titles.join(' '), 60) || 'test'}-${digest(relative(pluginDir, file), ...titles).slice(0, 6)}.yml`
}

function seed(workspace: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    if (!isInside(workspace, resolve(workspace, name))) throw new Error(`${name} is outside the workspace.`)
    writeText(resolve(workspace, name), text)
  }
}
