import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Host } from '../../host/host.ts'
import { installedModel } from '../../home/installed.ts'
import { homeLayout } from '../../home/layout.ts'
import { homePath } from '../../home/plan/ownership.ts'
import { hostOfHome } from '../../install/home-host.ts'
import { type Project, resolveProject, subjectsOf } from '../../project/project.ts'
import { resolveSettings } from '../../project/settings.ts'
import { isCut } from '../../report/difference.ts'
import type { Finding } from '../../report/finding.ts'
import { findingsText } from '../../report/findings-text.ts'
import { printable, progress } from '../../report/terminal.ts'
import { requireFeature } from '../../runtime/contract/proof.ts'
import { setUp } from '../../runtime/setup.ts'
import { startShadow } from '../../runtime/shadow.ts'
import { prepareThrowaway, startThrowaway } from '../../runtime/throwaway.ts'
import { costText } from '../../gates/surface/cost.ts'
import { type GateOptions, runGate } from '../../gates/surface/gate.ts'
import { surfacePage } from '../../gates/surface/html.ts'
import { badInput } from '../../util/errors.ts'
import { writeText } from '../../util/files.ts'
import { userPath } from '../../util/paths.ts'
import { isCi } from '../../util/variables.ts'
import { BASELINE_FILE, hostKeptBy, pathBeside, readBaseline } from '../../view/baseline.ts'
import { driftHeading, driftText } from '../../view/drift.ts'
import { type HostOutcome, hostChoices, hostGateResult, onEachHost } from '../each-host.ts'
import { type GateFlags, finishGate, gateEach } from '../findings.ts'

interface Flags extends GateFlags {
  plugin?: string[]
  dshHome?: string
  hostVersion?: string
  allHosts?: boolean
  baseline?: string
  html?: string
  update?: boolean
  probe?: boolean
}

export default async function (flags: Flags): Promise<void> {
  if (flags.dshHome !== undefined) {
    const [host, options] = await ofHome(flags)
    return finishGate(
      flags,
      hostGateResult(flags, 'surface', [{ name: host.version, ...(await gate(flags, host, options)) }]),
    )
  }
  const subjects = subjectsOf(flags.plugin, 'none')
  if (subjects.length > 1 && (flags.baseline ?? flags.html))
    throw badInput(
      'TWO_CHOICES',
      '--baseline and --html name one file, and there are several plugins.',
      'Name one plugin.',
    )
  await gateEach(flags, subjects, async (plugins) => {
    const project = resolveProject({ plugin: plugins })
    const suites = await onEachHost(hostChoices(project, flags), async (host) => {
      const outcome = await surfaceOn(project, host, flags)
      if (!isCi() && !flags.allHosts) prepareThrowaway({ host, settings: project.settings })
      return outcome
    })
    return hostGateResult(flags, 'surface', suites)
  })
}

export async function surfaceOn(project: Project, host: Host, flags: Flags = {}): Promise<HostOutcome> {
  const { plugin, settings } = project
  const setup = await setUp(project, host)
  return gate(flags, host, {
    baselinePath: join(plugin.dir, BASELINE_FILE),
    subject: plugin.name,
    plugin,
    others: setup.bundles.filter(({ name, isMountedByAnother }) => name !== plugin.name && !isMountedByAnother),
    settings,
    window: settings.model.contextWindow,
    start: () => startThrowaway(setup),
  })
}

export function hasBaseline(dir: string, hostVersion: string): boolean {
  const main = join(dir, BASELINE_FILE)
  const baseline = readBaseline(main)
  return (
    existsSync(pathBeside(main, hostVersion)) ||
    (baseline !== undefined && (baseline.host ?? hostKeptBy(baseline) ?? hostVersion) === hostVersion)
  )
}

/** For a host that has none. One that is there is only ever changed by --update. */
export async function writeFirstBaseline(project: Project, host: Host): Promise<void> {
  if (hasBaseline(project.plugin.dir, host.version)) return
  const { findings } = await surfaceOn(project, host, { update: true })
  for (const { detail, fix = '' } of findings.filter(({ name }) => name === 'Host'))
    progress(`warn The baseline for DSH ${host.version} is of a plugin that is not all there. ${detail}\n${fix}`)
}

async function gate(flags: Flags, host: Host, subject: GateOptions): Promise<HostOutcome> {
  await requireFeature(host, 'prompt')
  const baselinePath = flags.baseline ? userPath(flags.baseline) : subject.baselinePath
  const report = await runGate({ ...subject, baselinePath, update: flags.update, probe: flags.probe })
  const html = flags.allHosts ? flags.html?.replace(/(\.html?)?$/, `.${host.version}$1`) : flags.html
  if (html) writeText(userPath(html), surfacePage(report))

  const { drift, costs, findings } = report
  const changes = drift.map((one): Finding => ({
    name: driftHeading(one),
    status: flags.update ? 'ok' : 'fail',
    detail: `${driftHeading(one)}\n${driftText([one])}`,
    code: 'DRIFT',
  }))
  const rest = drift.some((one) => one.differences.some(isCut))
    ? '\nLong changes are cut here. --html FILE shows them whole.'
    : ''
  const driftPart = drift.length > 0 ? `Drift: [-baseline-] {+now+}\n${driftText(drift)}${rest}` : ''
  const errors = findings.filter(({ name }) => name === 'Host')
  const withDrift = findings.map((finding) =>
    finding.code === 'DRIFT' ? { ...finding, detail: `${finding.detail}\n${driftText(drift)}` } : finding,
  )
  return {
    findings: flags.allHosts ? withDrift : [...findings, ...changes],
    // An error is often the cause of the drift.
    text: [
      findingsText(errors),
      printable(costText(costs)),
      printable(driftPart),
      findingsText(findings.filter((one) => !errors.includes(one))),
    ]
      .filter(Boolean)
      .join('\n\n'),
    data: { baseline: report.baselinePath, findings, drift, costs },
  }
}

async function ofHome(flags: Flags): Promise<[Host, GateOptions]> {
  if (flags.allHosts)
    throw badInput(
      'TWO_CHOICES',
      'A home has one host, so --all-hosts does not go with --dsh-home.',
      'Drop one of them.',
    )
  const layout = homeLayout(homePath(flags.dshHome))
  if (!existsSync(layout.manifest))
    throw badInput(
      'NO_PROFILE',
      `${layout.home} has no web profile.`,
      'Correct --dsh-home, or start "dsh web" there once.',
    )
  const dir = userPath(flags.plugin?.[0] ?? '.')
  const settings = resolveSettings(dir, flags)
  const host = await hostOfHome(layout, { dir, settings })
  const window =
    (settings.model.isWindowSet ? undefined : installedModel(layout)?.contextWindow) ?? settings.model.contextWindow
  return [
    host,
    {
      // A plugin's folder has a baseline of its own.
      baselinePath: join(dir, existsSync(join(dir, 'package.json')) ? '.dsh-dev/home-surface.json' : BASELINE_FILE),
      subject: layout.home,
      settings,
      window,
      start: () => startShadow({ host, home: layout.home, settings }),
    },
  ]
}
