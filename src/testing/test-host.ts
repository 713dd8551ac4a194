import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { refuseUnhealthy as refuse, verdictOnLogs } from '../gates/health.ts'
import { withoutUrl } from '../host/adapter/output.ts'
import { serveModel } from '../model/server.ts'
import { tapeFolder } from '../model/tape/folder.ts'
import type { KnownValues } from '../model/tape/mask.ts'
import type { MaskRules } from '../model/tape/normalize.ts'
import { pluginAround } from '../project/locate.ts'
import type { Plugin } from '../project/plugin.ts'
import { resolveProject } from '../project/project.ts'
import type { Settings } from '../project/settings.ts'
import type { LogLine } from '../host/protocol/probe.ts'
import { secretsIn } from '../util/secrets.ts'
import { faultOf, faultText, withoutStack } from '../report/location.ts'
import { redactor } from '../report/redactor.ts'
import { requireFeature } from '../runtime/contract/proof.ts'
import { crashError } from '../runtime/readiness.ts'
import { setUp } from '../runtime/setup.ts'
import { knownValues } from '../runtime/take-view.ts'
import {
  type Throwaway,
  type ThrowawayOptions,
  prepareThrowaway,
  restartThrowaway,
  startThrowaway,
} from '../runtime/throwaway.ts'
import { DevError } from '../util/errors.ts'
import { type HostOptions, hostOptionsFor, seed } from './options.ts'
import { tapeName } from '../model/tape/name.ts'
import { TestModel } from './test-model.ts'
import { testRun } from './test-run.ts'

export interface TestIdentity {
  file: string
  titles: string[]
  recordCommand: string
  /** The host of the test's project, where the plugin has a matrix. */
  hostVersion?: string | undefined
  hasPage?: boolean
  /** Records from this server, whatever E2E_MODEL says. */
  recordFrom?: string
}

export interface TestHost {
  plugin: Plugin
  /** Another after each restart. */
  runtime: Throwaway
  model: TestModel
  settings: Settings
  /** Of all the hosts of this test. */
  logs: LogLine[]
  allowed: RegExp[]
  /** The session that prompts and commands go to, once there is one. */
  sessionId?: string | undefined
  restart(): Promise<void>
  reload(): Promise<void>
  /** Stops the host. Returns what must fail the test, and files for its report. */
  finish(hasPassed: boolean): Promise<{ faults: string[]; attachments: Record<string, string> }>
}

/** A request that races the last step, such as a title's, may come just after the test's last line. */
const STRAGGLER_MS = 2000

/**
 * A test may hand the model a secret that its host does not have. A short word is left out: it would be masked where
 * it is only a word, and the tape would then play only on a machine with that very variable.
 */
function secretsOfTests(known: string[]): KnownValues {
  const secrets = Object.entries(secretsIn(process.env)).filter(
    ([, value]) => !known.includes(value) && !/^[a-z]{1,15}$/i.test(value),
  )
  return Object.fromEntries(secrets.map(([name, value]) => [name.replace('secret.', 'secret.test.'), value]))
}

export async function startTestHost(test: TestIdentity, options: HostOptions): Promise<TestHost> {
  try {
    return await start(test, options)
  } catch (error) {
    throw error instanceof DevError ? new Error(`${error.message}\n${error.nextStep}`) : error
  }
}

async function start(test: TestIdentity, options: HostOptions): Promise<TestHost> {
  const project = resolveProject({ plugin: pluginAround(test.file), hostVersion: test.hostVersion })
  const setup = await setUp(project, undefined, { run: testRun() })
  const { plugin, host } = setup
  await requireFeature(host, 'tools', 'turns', ...(test.hasPage ? (['page'] as const) : []))
  const logs: LogLine[] = []
  const printed: string[] = []
  const wanted: ThrowawayOptions = {
    ...(await hostOptionsFor(setup, options)),
    onObservation(observation) {
      if (observation.type === 'log') logs.push(observation.line)
      if (observation.type === 'thrown') printed.push(`${faultText(faultOf(observation.thrown))}\n`)
    },
    onOutput: (text) => printed.push(text),
    onDebugger: (url) => process.stderr.write(`Debugger listening on ${url}\n`),
  }
  const { settings } = wanted
  let model: TestModel
  const server = await serveModel({
    chat: (body, response) => model.answer(body, response),
    modelNames: () => [],
    onRefused: (message) => model.faults.push(message),
  })
  /** It owns the folders, which its restarts use too. */
  let first: Throwaway | undefined
  let runtime: Throwaway | undefined
  const rules: MaskRules = {
    // At each request, since a secret may be stored while the test runs.
    get known() {
      const known = {
        ...(runtime && knownValues(runtime, plugin)),
        model: new URL(server.baseUrl).host,
        ...options.mask,
      }
      return { ...known, ...secretsOfTests(Object.values(known)) }
    },
    patterns: settings.masks,
  }
  const { recordCommand, recordFrom } = test
  const stop = async (): Promise<void> => {
    await runtime?.stop()
    await first?.[Symbol.asyncDispose]()
    await server[Symbol.asyncDispose]()
  }
  const refuseUnhealthy = async (running: Throwaway): Promise<void> => {
    await refuse(running)
  }
  try {
    model = new TestModel({
      path: join(tapeFolder(plugin.dir, host), tapeName(plugin.dir, test)),
      recordCommand,
      recordFrom,
      setup,
      rules,
    })
    await model.open()
    const starting = startThrowaway({ ...wanted, modelUrl: server.baseUrl })
    // The next test's modules load while this host boots.
    prepareThrowaway(wanted)
    runtime = first = await starting
    await refuseUnhealthy(runtime)
    seed(runtime.workspace, options.files ?? {})
  } catch (error) {
    await stop()
    throw error
  }

  const presets = new Set<string>()
  const notePresets = async (): Promise<void> => {
    if (model.mode === 'record')
      for (const id of await testHost.runtime.probe.presetsInUse().catch(() => [])) presets.add(id)
  }
  const testHost: TestHost = {
    plugin,
    runtime,
    model,
    settings,
    logs,
    allowed: [],
    async restart() {
      await notePresets()
      runtime = testHost.runtime = await restartThrowaway(testHost.runtime, wanted)
      await refuseUnhealthy(runtime)
    },
    async reload() {
      const { local } = setup
      const { error, isProven } = await testHost.runtime.probe.reload({
        packageNames: local.map(({ name }) => name),
        dirs: local.map(({ dir }) => dir),
      })
      if (error || !isProven)
        throw new Error(
          `The plugin did not load again: ${error ? withoutStack(error) : 'it has no code of its own in the host.'}`,
        )
      await refuseUnhealthy(testHost.runtime)
    },
    async finish(hasPassed) {
      const isDue = (): boolean => hasPassed && model.faults.length === 0 && model.isExpectingMore
      for (const since = Date.now(); isDue() && (model.mode !== 'replay' || Date.now() - since < STRAGGLER_MS);)
        await sleep(20)
      if (hasPassed) await notePresets()
      const hasCrashed = testHost.runtime.hasStopped()
      await stop()
      const hostFault = hasCrashed
        ? crashError(host, testHost.runtime.output(), 'crashed')
        : verdictOnLogs(logs.filter(({ text }) => !testHost.allowed.some((pattern) => text.search(pattern) >= 0))).map(
            ({ detail }) => ({ message: detail }),
          )[0]
      await model.close(hasPassed && !hostFault, [...presets].toSorted())
      const log = [
        withoutUrl(printed.join('')),
        ...logs.map((line) => `${line.level} [${line.rowId ?? 'host'}] ${line.text}`),
      ].join('\n')
      const faults = [...model.faults, ...(hostFault ? [hostFault.message] : [])]
      return redactor.redactDeep({ faults, attachments: { 'host.log': log, ...model.attachments() } })
    },
  }
  return testHost
}
