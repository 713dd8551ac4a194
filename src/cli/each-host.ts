import { provenHost } from '../contract/proof.ts'
import type { Host } from '../dsh/host.ts'
import { chooseHost, hostMatrix } from '../instance/host-choice.ts'
import { badInput } from '../support/errors.ts'
import type { Suite } from '../support/junit.ts'
import { type Finding, fromError } from '../support/report.ts'
import type { HostChoice, Settings } from '../support/settings.ts'
import { type GateFlags, findingsText, finishGate, hostTable } from './findings.ts'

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
export function hostChoices(pluginDir: string, settings: Settings, { hostVersion, allHosts }: HostFlags): HostChoice[] {
  if (allHosts && hostVersion)
    throw badInput('TWO_CHOICES', '--all-hosts and --host-version both say which host to use.', 'Drop one of them.')
  const versions = allHosts ? hostMatrix(pluginDir, settings) : [...new Set([hostVersion ?? []].flat())]
  return versions.length > 0 ? versions.map((version) => ({ version })) : [chooseHost(pluginDir, settings)]
}

/** One host that cannot be had, or that the plugin does not start on, must not cost the others' results. */
export async function onEachHost(
  choices: HostChoice[],
  gate: (host: Host) => Promise<HostOutcome>,
): Promise<HostSuite[]> {
  const suites: HostSuite[] = []
  for (const choice of choices) {
    let [name, step] = [choice.version ?? '', 'Host']
    try {
      const host = await provenHost(choice)
      ;[name, step] = [host.version, 'Start']
      suites.push({ name, ...(await gate(host)) })
    } catch (error) {
      if (choices.length === 1) throw error
      suites.push({ name, findings: [fromError(step, error)] })
    }
  }
  return suites
}

/** Ends a gate that has no part which all hosts share. With `--all-hosts` its JSON has a list, however long. */
export function finishHostGate(flags: GateFlags & HostFlags, gate: string, suites: HostSuite[]): void {
  const [only] = suites
  if (only && !flags.allHosts) {
    const { name: hostVersion, findings, text = findingsText(findings), data } = only
    return finishGate(flags, [{ name: gate, findings }], text, { hostVersion, findings, ...data })
  }
  const hosts = suites.map(({ name, findings, data }) => ({ version: name, findings, ...data }))
  finishGate(flags, suites, hostTable([], suites), { hosts })
}
