import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { withoutUrl } from '../host/adapter/output.ts'
import type { LogLine } from '../host/protocol/observation.ts'
import type { EndedTurn } from '../host/protocol/probe.ts'
import { tapeFolder } from '../model/tape/folder.ts'
import type { KnownValues } from '../model/tape/mask.ts'
import { withProjectsModelNames } from '../model/tape/model-names.ts'
import { tapeName } from '../model/tape/name.ts'
import type { MaskRules } from '../model/tape/normalize.ts'
import { pluginAround } from '../project/locate.ts'
import type { Plugin } from '../project/plugin.ts'
import { resolveProject } from '../project/project.ts'
import { redactor } from '../report/redactor.ts'
import type { Feature } from '../runtime/contract/clauses.ts'
import { requireFeature } from '../runtime/contract/proof.ts'
import { hostOfProject, setUp } from '../runtime/setup.ts'
import type { Throwaway } from '../runtime/throwaway.ts'
import { DevError } from '../util/errors.ts'
import { secretsIn } from '../util/secrets.ts'
import { FixtureHost, type HostUser } from './fixture-host.ts'
import { type HostOptions, hostOptionsFor, seed } from './options.ts'
import type { SharedHosts } from './shared-hosts.ts'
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

export interface TestOutcome {
  /** What must fail the test. */
  faults: string[]
  /** Files for its report. */
  attachments: Record<string, string>
}

/** A request that races the last step, such as a title's, may come just after the test's last line. */
const LATE_REQUEST_MS = 2000

/** Gives a test its host: a new one, or with `isolate: false` one that an earlier test has left in `shared`. */
export async function startTestHost(test: TestIdentity, options: HostOptions, shared?: SharedHosts): Promise<TestHost> {
  try {
    const key = shared && sharingKey(test, options)
    const host = (await shared?.take(key)) ?? (await newHost(test, options))
    const testHost = new TestHost(host, test, options, shared && key !== undefined ? { hosts: shared, key } : undefined)
    await testHost.start()
    return testHost
  } catch (error) {
    throw error instanceof DevError ? new Error(`${error.message}\n${error.nextStep}`) : error
  }
}

/** All that decides how a host is started. There is no key for a test that needs a host of its own. */
function sharingKey({ file, hostVersion }: TestIdentity, options: HostOptions): string | undefined {
  const { isolate = true, files: _files, mask: _mask, ...ofHost } = options
  // A request for a title does not say which session it is for, and may come during the next test.
  if (isolate || options.titles) return undefined
  return JSON.stringify([file, hostVersion, ofHost, process.env])
}

async function newHost(test: TestIdentity, options: HostOptions): Promise<FixtureHost> {
  const project = resolveProject({ plugin: pluginAround(test.file), hostVersion: test.hostVersion })
  const features: Feature[] = ['tools', 'turns', ...(test.hasPage ? (['page'] as const) : [])]
  const host = await hostOfProject(project, { features: [...features, 'tapes'] })
  const setup = withProjectsModelNames(await setUp(project, host, { run: testRun() }))
  await requireFeature(host, ...features)
  return new FixtureHost(setup, await hostOptionsFor(setup, options))
}

interface Sharing {
  hosts: SharedHosts
  key: string
}

/** One test's use of a host, with all that is the test's own. */
export class TestHost implements HostUser {
  readonly plugin: Plugin
  readonly model: TestModel
  /** Those of the boot, and all since the test began. */
  readonly logs: LogLine[] = []
  readonly printed: string[] = []
  readonly allowed: RegExp[] = []
  /** The session that prompts and commands go to, once there is one. */
  sessionId: string | undefined
  readonly #host: FixtureHost
  readonly #test: TestIdentity
  readonly #options: HostOptions
  readonly #sharing: Sharing | undefined
  readonly #presets = new Set<string>()

  constructor(host: FixtureHost, test: TestIdentity, options: HostOptions, sharing: Sharing | undefined) {
    this.#host = host
    this.#test = test
    this.#options = options
    this.#sharing = sharing
    const { setup } = host
    this.plugin = setup.plugin
    this.model = new TestModel({
      path: join(tapeFolder(setup.plugin.dir, setup.host), tapeName(setup.plugin.dir, test)),
      recordCommand: test.recordCommand,
      recordFrom: test.recordFrom,
      setup,
      rules: maskRules(host, options),
    })
  }

  /** Another after each restart. */
  get runtime(): Throwaway {
    return this.#host.runtime
  }

  get workspace(): string {
    return this.#host.workspace
  }

  async start(): Promise<void> {
    const host = this.#host
    try {
      await this.model.open()
      if (host.isStarted) this.printed.push('Earlier tests have used this host.\n')
      host.attach(this)
      if (!host.isStarted) await this.#boot()
      if (this.#sharing) host.newWorkspace()
      seed(this.workspace, this.#options.files ?? {})
    } catch (error) {
      await this.#stopHost()
      throw error
    }
  }

  async restart(): Promise<void> {
    await this.#notePresets()
    await this.#host.restart()
  }

  reload(): Promise<void> {
    return this.#host.reload()
  }

  nextEndedTurn(): Promise<EndedTurn | undefined> {
    return this.#host.nextEndedTurn()
  }

  subagentTurns(): Promise<EndedTurn[]> {
    return this.#host.subagentTurns()
  }

  /** Stops the host, or leaves it for the next test. */
  async finish(hasPassed: boolean): Promise<TestOutcome> {
    const host = this.#host
    const { model } = this
    if (hasPassed) {
      await this.#waitForLateRequests()
      await this.#notePresets()
    }
    const sharing = hasPassed && (await this.#mayPassHostOn()) ? this.#sharing : undefined
    const hasCrashed = !sharing && host.runtime.hasStopped()
    if (sharing) host.detach()
    else await this.#stopHost()
    const hostFault = hasCrashed ? host.crashFault() : host.loggedFault(this.logs, this.allowed)
    try {
      await model.close(hasPassed && !hostFault, [...this.#presets].toSorted())
    } finally {
      sharing?.hosts.keep({ key: sharing.key, host, testName: this.#name() })
    }
    return redactor.redactDeep({
      faults: [...model.faults, ...(hostFault ? [hostFault.message] : [])],
      attachments: { 'host.log': this.#logText(), ...model.attachments() },
    })
  }

  async #boot(): Promise<void> {
    const host = this.#host
    await host.start({ hasPage: this.#test.hasPage ?? false, preparesNext: !this.#sharing })
    if (this.#sharing) await host.prepareToShare()
  }

  async #stopHost(): Promise<void> {
    await this.#host.stop()
    this.#host.detach()
    this.#sharing?.hosts.noteFault(this.#host.idleFault(), this.#name())
  }

  async #mayPassHostOn(): Promise<boolean> {
    if (!this.#sharing || !(await this.#host.isReusable())) return false
    return this.model.isDone && this.#host.loggedFault(this.logs, this.allowed) === undefined
  }

  /** A real model is waited for until its reply has ended. */
  async #waitForLateRequests(): Promise<void> {
    const { model } = this
    const deadline = model.mode === 'replay' ? Date.now() + LATE_REQUEST_MS : Infinity
    while (model.faults.length === 0 && model.isExpectingMore && Date.now() < deadline) await sleep(20)
  }

  async #notePresets(): Promise<void> {
    if (this.model.mode !== 'record') return
    for (const id of await this.runtime.probe.presetsInUse().catch(() => [])) this.#presets.add(id)
  }

  #name(): string {
    return [basename(this.#test.file), ...this.#test.titles].join(' > ')
  }

  #logText(): string {
    const logged = this.logs.map((line) => `${line.level} [${line.rowId ?? 'host'}] ${line.text}`)
    return [withoutUrl(this.printed.join('')), ...logged].join('\n')
  }
}

function maskRules(host: FixtureHost, { mask }: HostOptions): MaskRules {
  return {
    // At each request, since a secret may be stored while the test runs.
    get known() {
      const known = { ...host.knownValues(), ...mask }
      return { ...known, ...secretsOfTests(Object.values(known)) }
    },
    patterns: host.options.settings.masks,
  }
}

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
