import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { installedModel } from '../../home/installed.ts'
import { type HomeLayout, homeLayout } from '../../home/layout.ts'
import { homePath } from '../../home/plan/ownership.ts'
import type { Host } from '../../host/host.ts'
import type { HostContext } from '../../project/host-choice.ts'
import { resolveProject } from '../../project/project.ts'
import { resolveSettings } from '../../project/settings.ts'
import { isCut } from '../../report/difference.ts'
import type { Finding } from '../../report/finding.ts'
import { findingsText } from '../../report/findings-text.ts'
import { printable } from '../../report/terminal.ts'
import { provenHost } from '../../runtime/contract/proof.ts'
import { startShadow } from '../../runtime/shadow.ts'
import { prepareThrowaway } from '../../runtime/throwaway.ts'
import { badInput } from '../../util/errors.ts'
import { writeText } from '../../util/files.ts'
import { userPath } from '../../util/paths.ts'
import { isCi } from '../../util/variables.ts'
import { BASELINE_FILE } from '../../view/baseline.ts'
import { driftHeading, driftText } from '../../view/drift.ts'
import { type Gate, type HostOutcome, type Presented, hostChoices } from '../runner.ts'
import { costText } from './cost.ts'
import { surfacePage } from './html.ts'
import { type SurfaceReport, pluginSubject, surfaceReport } from './report.ts'
import type { SurfaceSubject } from './subject.ts'

export interface SurfaceFlags {
  dshHome?: string
  hostVersion?: string
  allHosts?: boolean
  baseline?: string
  html?: string
  update?: boolean
  probe?: boolean
}

export function surfaceGate(flags: SurfaceFlags): Gate<Host> {
  return {
    name: 'surface',
    async open(plugins) {
      const project = resolveProject({ plugin: plugins })
      return {
        choices: hostChoices(project, flags),
        waive: project.settings.waive,
        findHost: (choice) => provenHost(choice, { features: ['prompt'], takesScriptedTurn: true }),
        async onHost(host) {
          const outcome = await outcomeOf(await pluginSubject(project, host), flags)
          if (!isCi() && !flags.allHosts) prepareThrowaway({ host, settings: project.settings })
          return outcome
        },
      }
    },
  }
}

/** The gate for all that a DSH home holds. Its "plugin" is the folder that keeps the baseline. */
export function homeSurfaceGate(
  flags: SurfaceFlags,
  hostOfHome: (layout: HomeLayout, context: HostContext) => Promise<Host>,
): Gate<Host> {
  return {
    name: 'surface',
    async open([dir]) {
      const layout = homeLayout(homePath(flags.dshHome))
      if (!existsSync(layout.manifest))
        throw badInput(
          'NO_PROFILE',
          `${layout.home} has no web profile.`,
          'Correct --dsh-home, or start "dsh web" there once.',
        )
      const settings = resolveSettings(dir, flags)
      const installed = settings.model.isWindowSet ? undefined : installedModel(layout)
      // A plugin's folder has a baseline of its own.
      const file = existsSync(join(dir, 'package.json')) ? '.dsh-dev/home-surface.json' : BASELINE_FILE
      const subjectOn = (host: Host): SurfaceSubject => ({
        name: layout.home,
        host,
        settings,
        window: installed?.contextWindow ?? settings.model.contextWindow,
        baselinePath: join(dir, file),
        start: () => startShadow({ host, home: layout.home, settings }),
      })
      return {
        choices: [{}],
        waive: settings.waive,
        findHost: () => hostOfHome(layout, { dir, settings }),
        onHost: (host) => outcomeOf(subjectOn(host), flags),
      }
    },
  }
}

async function outcomeOf(subject: SurfaceSubject, flags: SurfaceFlags): Promise<HostOutcome> {
  const baselinePath = flags.baseline ? userPath(flags.baseline) : subject.baselinePath
  const report = await surfaceReport({ ...subject, baselinePath }, flags)
  return { findings: report.findings, present: (findings) => present({ ...report, findings }, flags) }
}

function present(report: SurfaceReport, { allHosts, html, update }: SurfaceFlags): Presented {
  const { drift, costs, findings, hostVersion } = report
  const htmlPath = allHosts ? html?.replace(/(\.html?)?$/, `.${hostVersion}$1`) : html
  if (htmlPath) writeText(userPath(htmlPath), surfacePage(report))

  const changes = drift.map((one): Finding => ({
    name: driftHeading(one),
    status: update ? 'ok' : 'fail',
    detail: `${driftHeading(one)}\n${driftText([one])}`,
    code: 'DRIFT',
  }))
  const withDrift = findings.map((finding) =>
    finding.code === 'DRIFT' ? { ...finding, detail: `${finding.detail}\n${driftText(drift)}` } : finding,
  )
  const isAnyCut = drift.some((one) => one.differences.some(isCut))
  const rest = isAnyCut ? '\nLong changes are cut here. --html FILE shows them whole.' : ''
  const driftPart = drift.length > 0 ? `Drift: [-baseline-] {+now+}\n${driftText(drift)}${rest}` : ''
  // An error in the host is often the cause of the drift, so it comes first.
  const parts = [
    findingsText(findings.filter(({ name }) => name === 'Host')),
    printable(costText(costs)),
    printable(driftPart),
    findingsText(findings.filter(({ name }) => name !== 'Host')),
  ]
  return {
    findings: allHosts ? withDrift : [...findings, ...changes],
    text: parts.filter(Boolean).join('\n\n'),
    data: { baseline: report.baselinePath, findings, drift, costs },
  }
}
