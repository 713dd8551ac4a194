// Runs any gate: on each plugin, on each host, with the plugin's waivers.
import type { HostChoice } from '../host/host.ts'
import { type HostContext, chooseHost, hostMatrix } from '../project/host-choice.ts'
import { peekManifest } from '../project/workspace.ts'
import { type Finding, fromError, hasFailure, withWaivers } from '../report/finding.ts'
import { findingsText, hostTable } from '../report/findings-text.ts'
import type { Suite } from '../report/junit.ts'
import { printable, progress } from '../report/terminal.ts'
import { badInput } from '../util/errors.ts'

/** The folder of the plugin to judge, and those of the plugins that go with it. */
export type Plugins = [string, ...string[]]

export interface HostFlags {
  hostVersion?: string | string[]
  allHosts?: boolean
}

export interface Gate<Host extends { version: string }> {
  name: string
  /** Does the part that needs no host. */
  open(plugins: Plugins): Promise<GateRun<Host>>
}

/** A gate at work on one plugin. */
export interface GateRun<Host> extends Partial<Disposable> {
  choices: HostChoice[]
  waive: Record<string, string>
  findHost(choice: HostChoice): Promise<Host>
  onHost(host: Host): Promise<HostOutcome>
  /** The findings that hold for every host, if the gate has such a part. It is given the hosts that were judged. */
  shared?(versions: string[]): Finding[]
}

export interface HostOutcome {
  findings: Finding[]
  /** For a gate with more to show than its findings. It gets them with the waivers applied. */
  present?(findings: Finding[]): Presented
}

/** `text` is all that a run on this host alone prints, and `data` the host's part of the JSON. */
export interface Presented {
  findings: Finding[]
  text?: string
  data?: object
}

/** What a gate has found. `data` is its JSON. */
export interface GateResult {
  suites: Suite[]
  text: string
  data: object
}

type HostSuite = Suite & Presented

/** The hosts that a gate is to run on. */
export function hostChoices(project: HostContext, { hostVersion, allHosts }: HostFlags): HostChoice[] {
  if (allHosts && hostVersion)
    throw badInput('TWO_CHOICES', '--all-hosts and --host-version both say which host to use.', 'Drop one of them.')
  const versions = allHosts ? hostMatrix(project) : [...new Set([hostVersion ?? []].flat())]
  return versions.length > 0 ? versions.map((version) => ({ version })) : [chooseHost(project)]
}

export function runGate<Host extends { version: string }>(
  gate: Gate<Host>,
  subjects: Plugins[],
  flags: HostFlags,
): Promise<GateResult> {
  return onEachPlugin(subjects, async (plugins) => {
    const run = await gate.open(plugins)
    try {
      const hosts = await onEachHost(run)
      if (!run.shared) return resultOfHosts(gate.name, hosts, flags)
      const shared = run.shared(hosts.map(({ name }) => name))
      return resultWithShared(withWaivers(shared, run.waive), hosts)
    } finally {
      run[Symbol.dispose]?.()
    }
  })
}

/** One plugin that cannot be judged must not cost the others' results. */
export async function onEachPlugin(
  subjects: Plugins[],
  work: (plugins: Plugins) => Promise<GateResult>,
): Promise<GateResult> {
  const inFolder = ([dir]: Plugins, result: GateResult): GateResult => ({
    ...result,
    suites: result.suites.map((suite) => ({ ...suite, dir })),
  })
  if (subjects[0] && subjects.length === 1) return inFolder(subjects[0], await work(subjects[0]))
  const results: (GateResult & { name: string })[] = []
  for (const plugins of subjects) {
    const name: string = peekManifest(plugins[0]).name ?? plugins[0]
    progress(`== ${name}`)
    const result = await work(plugins).catch((error: unknown): GateResult => {
      const findings = [fromError('Start', error)]
      return { suites: [{ name: 'package', findings }], text: findingsText(findings), data: { findings } }
    })
    results.push({ name, ...inFolder(plugins, result) })
  }
  return {
    suites: results.flatMap(({ name, suites }) => suites.map((suite) => ({ ...suite, name: `${name} ${suite.name}` }))),
    text: results.map(({ name, text }) => `${printable(name)}\n${text}`).join('\n\n'),
    data: { plugins: results.map(({ name, suites, data }) => ({ name, ok: hasPassed(suites), ...data })) },
  }
}

/** A gate that this machine or host has kept from looking has not passed. */
export function hasPassed(suites: Suite[]): boolean {
  return !suites.some(({ findings }) => hasFailure(findings) || findings.some(isBlind))
}

function isBlind({ status, isMachinesFault }: Finding): boolean {
  return status === 'skipped' && isMachinesFault === true
}

/** One host that cannot be had, or that the plugin does not start on, must not cost the others' results. */
async function onEachHost<Host extends { version: string }>(run: GateRun<Host>): Promise<HostSuite[]> {
  const suites: HostSuite[] = []
  for (const choice of run.choices) {
    let host: Host | undefined
    try {
      host = await run.findHost(choice)
      const outcome = await run.onHost(host)
      const findings = withWaivers(outcome.findings, run.waive)
      suites.push({ name: host.version, ...(outcome.present?.(findings) ?? { findings }) })
    } catch (error) {
      if (run.choices.length === 1) throw error
      suites.push({
        name: host?.version ?? choice.version ?? '',
        findings: [fromError(host ? 'Start' : 'Host', error)],
      })
    }
  }
  return suites
}

/** With `--all-hosts` the JSON has a list, however short. */
function resultOfHosts(gate: string, suites: HostSuite[], { allHosts }: HostFlags): GateResult {
  const [only] = suites
  if (only && !allHosts) {
    const { name: hostVersion, findings, text = findingsText(findings), data } = only
    return { suites: [{ name: gate, findings }], text, data: { hostVersion, findings, ...data } }
  }
  const hosts = suites.map(({ name, findings, data }) => ({ version: name, findings, ...data }))
  return { suites, text: hostTable([], suites), data: { hosts } }
}

function resultWithShared(findings: Finding[], hosts: Suite[]): GateResult {
  const suites: Suite[] = [{ name: 'package', findings }, ...hosts]
  const text = hosts.length > 1 ? hostTable(findings, hosts) : findingsText(suites.flatMap((suite) => suite.findings))
  const data = { findings, hosts: hosts.map((host) => ({ version: host.name, findings: host.findings })) }
  return { suites, text, data }
}
