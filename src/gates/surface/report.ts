import { join } from 'node:path'
import type { Host } from '../../host/host.ts'
import { FIRST_PARTY } from '../../host/inside/observer/sources.ts'
import type { Project } from '../../project/project.ts'
import type { Finding } from '../../report/finding.ts'
import { judgeStage } from '../../rules/stages.ts'
import type { Baseline, ModelText } from '../../rules/surface/evidence.ts'
import { setUp } from '../../runtime/setup.ts'
import { startThrowaway } from '../../runtime/throwaway.ts'
import { canonical } from '../../util/canonical.ts'
import { codeOf } from '../../util/errors.ts'
import { isCi } from '../../util/variables.ts'
import {
  BASELINE_FILE,
  type Surface,
  driftFromBaseline,
  findBaseline,
  hostKeptBy,
  readBaseline,
  writeBaseline,
} from '../../view/baseline.ts'
import type { Drift } from '../../view/drift.ts'
import type { View } from '../../view/view.ts'
import { type Cost, costOf } from './cost.ts'
import { readSurface } from './read.ts'
import type { SurfaceSubject } from './subject.ts'

export interface SurfaceReport {
  subject: string
  hostVersion: string
  baselinePath: string
  surface: Surface
  /** As it was before this run. */
  baseline: Surface | undefined
  drift: Drift[]
  /** The default preset's first. */
  costs: Cost[]
  findings: Finding[]
}

export async function pluginSubject(project: Project, host: Host): Promise<SurfaceSubject> {
  const { plugin, settings } = project
  const setup = await setUp(project, host)
  return {
    name: plugin.name,
    host,
    plugin,
    others: setup.bundles.filter(({ name, isMountedByAnother }) => name !== plugin.name && !isMountedByAnother),
    settings,
    window: settings.model.contextWindow,
    baselinePath: join(plugin.dir, BASELINE_FILE),
    bundles: setup.bundles,
    start: () => startThrowaway(setup),
  }
}

/** Reads what a model would read, and holds it against the baseline. Outside CI, a first baseline is written. */
export async function surfaceReport(
  subject: SurfaceSubject,
  { update = false, probe = false }: { update?: boolean; probe?: boolean },
): Promise<SurfaceReport> {
  const { host, settings, window } = subject
  const { ignoreTools } = settings
  const read = (path: string): Surface | undefined => currentBaseline(path, update)
  // Before the boot, so that damage is reported at once.
  read(subject.baselinePath)

  const { surface, presets, ofHost, calls, steps, gaps, ownBaselinePath } = await readSurface(subject, probe)
  const { path: baselinePath, baseline } = findBaseline(ownBaselinePath ?? subject.baselinePath, surface, read)
  const drift = baseline ? driftFromBaseline(baseline, surface, ignoreTools) : []
  const isWritten = update || (!baseline && !isCi())
  if (isWritten)
    writeBaseline(baselinePath, { ...surface, keepsHost: baseline && hostKeptBy(baseline) ? true : undefined })

  const costs = presets.map((id) => costOf(surface, id, window))
  const ofBaseline: Baseline = {
    path: baselinePath,
    hostVersion: host.version,
    existed: baseline !== undefined,
    isWritten,
    changeCount: drift.length,
    lacksSkills: baseline !== undefined && !baseline.skills && pluginSkills(surface).length > 0,
  }
  const results = calls.map(({ title, result }) => ({
    title,
    subject: 'Its result',
    text: result?.shown ?? '',
  }))
  const findings = [
    ...ofHost.map(asWarningOfHost),
    ...judgeStage(
      'surface',
      {
        steps,
        calls,
        baseline: ofBaseline,
        promptSizes: costs.map(({ preset, total }) => ({ preset, tokens: total, window })),
        modelTexts: [...modelTexts(surface), ...results],
      },
      gaps,
    ),
  ]
  if (probe && settings.calls.length === 0)
    findings.push({ name: 'Probes', status: 'skipped', detail: 'dsh-dev.yml declares no calls.' })
  return { subject: subject.name, hostVersion: host.version, baselinePath, surface, baseline, drift, findings, costs }
}

/** This gate is about what the model reads. It is `check` that fails a plugin for its health. */
function asWarningOfHost(finding: Finding): Finding {
  return { ...finding, name: 'Host', status: finding.status === 'fail' ? 'warn' : finding.status }
}

function pluginSkills({ skills = [] }: View): NonNullable<View['skills']> {
  return skills.filter(({ source }) => source !== FIRST_PARTY)
}

/** All the text of each tool, its parameters' included, and of each plugin's skill. */
function modelTexts(view: View): ModelText[] {
  const ofTools = view.tools.map(({ name, source, description, parameters }) => {
    const texts = [name, description]
    canonical(parameters, (text) => {
      texts.push(text)
      return text
    })
    return { title: `tool ${name}`, subject: `Its description, from ${source},`, text: texts.join('\n') }
  })
  const ofSkills = pluginSkills(view).map(({ name, source, description, lines }) => ({
    title: `skill ${name}`,
    subject: `Its text, from ${source},`,
    text: [description, ...lines].join('\n'),
  }))
  return [...ofTools, ...ofSkills]
}

/** Only --update may write over a damaged one. */
function currentBaseline(path: string, update: boolean): Surface | undefined {
  try {
    return readBaseline(path)
  } catch (error) {
    if (update && ['BAD_JSON', 'BAD_FILE', 'NOT_UTF8'].includes(codeOf(error) ?? '')) return undefined
    throw error
  }
}
