import type { Host, HostChoice } from '../host/host.ts'
import { type HostContext, chooseHost, hostMatrix } from '../project/host-choice.ts'
import { type Finding, fromError } from '../report/finding.ts'
import { findingsText, hostTable } from '../report/findings-text.ts'
import type { Suite } from '../report/junit.ts'
import { provenHost } from '../runtime/contract/proof.ts'
import { badInput } from '../util/errors.ts'
import type { GateResult } from './findings.ts'

export interface HostFlags {
  hostVersion?: string | string[]
  allHosts?: boolean
}

/** What a gate found on one host. `data` is its part of the JSON, and `text` all that a run on it alone prints. */
export interface HostOutcome {
  findings: Finding[]
  text?: string
  data?: object
}

export type HostSuite = Suite & HostOutcome

/** The hosts that a gate is to run on. */
export function hostChoices(project: HostContext, { hostVersion, allHosts }: HostFlags): HostChoice[] {
  if (allHosts && hostVersion)
    throw badInput('TWO_CHOICES', '--all-hosts and --host-version both say which host to use.', 'Drop one of them.')
  const versions = allHosts ? hostMatrix(project) : [...new Set([hostVersion ?? []].flat())]
  return versions.length > 0 ? versions.map((version) => ({ version })) : [chooseHost(project)]
}

/** One host that cannot be had, or that the plugin does not start on, must not cost the others' results. */
export async function onEachHost(
  choices: HostChoice[],
  gate: (host: Host) => Promise<HostOutcome>,
): Promise<HostSuite[]> {
  const suites: HostSuite[] = []
  for (const choice of choices) {
    let name = choice.version ?? ''
    let step = 'Host'
    try {
      const host = await provenHost(choice)
      name = host.version
      step = 'Start'
      suites.push({ name, ...(await gate(host)) })
    } catch (error) {
      if (choices.length === 1) throw error
      suites.push({ name, findings: [fromError(step, error)] })
    }
  }
  return suites
}

/** The result of a gate that has no part which all hosts share. With `--all-hosts` its JSON has a list, however long. */
export function hostGateResult(flags: HostFlags, gate: string, suites: HostSuite[]): GateResult {
  const [only] = suites
  if (only && !flags.allHosts) {
    const { name: hostVersion, findings, text = findingsText(findings), data } = only
    return { suites: [{ name: gate, findings }], text, data: { hostVersion, findings, ...data } }
  }
  const hosts = suites.map(({ name, findings, data }) => ({ version: name, findings, ...data }))
  return { suites, text: hostTable([], suites), data: { hosts } }
}

/** The result of a gate with findings that hold for every host. */
export function sharedGateResult(findings: Finding[], hosts: Suite[]): GateResult {
  const suites: Suite[] = [{ name: 'package', findings }, ...hosts]
  const text = hosts.length > 1 ? hostTable(findings, hosts) : findingsText(suites.flatMap((suite) => suite.findings))
  return {
    suites,
    text,
    data: { findings, hosts: hosts.map((host) => ({ version: host.name, findings: host.findings })) },
  }
}
