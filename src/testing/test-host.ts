import { join, relative, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { requireFeature } from '../contract/proof.ts'
import { withoutToken } from '../dsh/adapter/output.ts'
import { TITLE_ROW } from '../dsh/adapter/traits.ts'
import { callHost, fetchSignedIn } from '../dsh/web-ui/requests.ts'
import type { LogLine, Tool, ToolResult } from '../in-host/protocol.ts'
import { withoutSecrets } from '../in-host/secrets.ts'
import { callTool } from '../instance/call.ts'
import { type Instance, startInstance } from '../instance/instance.ts'
import { setUpPlugin } from '../instance/plugin-setup.ts'
import { crashError } from '../instance/readiness.ts'
import { inactivePart, swallowedError, unknownConfigKey } from '../instance/silent-faults.ts'
import { knownValues } from '../instance/view.ts'
import { serveModel } from '../model/server.ts'
import { tapeFolder } from '../model/tape/folder.ts'
import type { MaskRules } from '../model/tape/normalize.ts'
import type { Plugin } from '../plugin/plugin.ts'
import { resolveCompanions } from '../profile/companions.ts'
import { DevError } from '../support/errors.ts'
import { digest, writeText } from '../support/files.ts'
import { isInside, packageAround, slugOf } from '../support/paths.ts'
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
  instance: Instance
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
  const setup = await setUpPlugin(packageAround(test.file), { hostVersion: test.hostVersion })
  const { plugin, host } = setup
  await requireFeature(host, 'tools', 'turns', ...(test.hasPage ? (['page'] as const) : []))
  const ids = new Set([...Object.keys(setup.settings.config), ...Object.keys(options.pluginConfig ?? {})])
  const config = Object.fromEntries(
    [...ids].map((id) => [id, { ...setup.settings.config[id], ...options.pluginConfig?.[id] }]),
  )
  const settings = { ...setup.settings, config }
  const specs = options.companions === true ? settings.companions : options.companions || []
  const companions = (await resolveCompanions(specs, host, plugin.dir)).bundles.filter(
    ({ name }) => name !== plugin.name,
  )

  const rules: MaskRules = { known: {}, patterns: settings.masks }
  const model = new TestModel({
    path: join(tapeFolder(plugin.dir, host), tapeName(plugin.dir, test)),
    recordCommand: test.recordCommand,
    setup,
    rules,
  })
  await model.open()
  const server = await serveModel({ chat: (body, response) => model.answer(body, response), modelNames: () => [] })
  const { presetsRow, presetNames } = host.traits
  const { preset } = options
  const overlay = [
    ...(options.titles ? [] : [{ id: TITLE_ROW, disabled: true }]),
    ...(preset ? [{ id: presetsRow, config: { default: presetNames[preset] ?? preset } }] : []),
  ]
  let instance: Instance | undefined
  const stop = async (): Promise<void> => {
    await instance?.[Symbol.asyncDispose]()
    await server[Symbol.asyncDispose]()
  }
  try {
    const bundles = [...companions, plugin]
    instance = await startInstance({
      host,
      settings,
      bundles,
      modelUrl: server.baseUrl,
      overlay: () => overlay,
      env: options.env ?? {},
    })
    const fault = (await inactivePart(instance, plugin, settings)) ?? (await unknownConfigKey(instance, plugin))
    if (fault) throw fault
    seed(instance.workspace, options.files ?? {})
  } catch (error) {
    await stop()
    throw error
  }
  const running = instance
  rules.known = { ...knownValues(running, plugin), ...options.mask }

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
    const hasCrashed = running.hasStopped()
    await stop()
    const hostFault = hasCrashed
      ? crashError(host, running.output(), 'crashed')
      : swallowedError(running.logs.filter(({ text }) => !allowed.some((pattern) => text.search(pattern) >= 0)))
    await model.close(hasPassed && !hostFault)
    const log = [
      running.output(),
      ...running.logs.map((line) => `${line.level} [${line.rowId ?? 'host'}] ${line.text}`),
    ].join('\n')
    const redact = (text: string): string => withoutSecrets(withoutToken(text), rules.known)
    return {
      faults: [...model.faults, ...(hostFault ? [hostFault.message] : [])].map(redact),
      attachments: { 'host.log': redact(log), ...model.attachments() },
    }
  }
  return { handle, plugin, instance: running, model, finish }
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
