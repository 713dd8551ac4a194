import { join } from 'node:path'
import type { Host } from '../../host/host.ts'
import { FIRST_PARTY } from '../../host/inside/observer/sources.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Project } from '../../project/project.ts'
import type { Settings } from '../../project/settings.ts'
import type { Finding } from '../../report/finding.ts'
import { presetBroken } from '../../rules/index.ts'
import { judge } from '../../rules/judge.ts'
import { judgeStage } from '../../rules/stages.ts'
import type { Baseline, ModelText } from '../../rules/surface/evidence.ts'
import { requireFeature } from '../../runtime/contract/proof.ts'
import { setUp } from '../../runtime/setup.ts'
import { takeView } from '../../runtime/take-view.ts'
import { type Throwaway, startThrowaway } from '../../runtime/throwaway.ts'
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
  surfaceOf,
  writeBaseline,
} from '../../view/baseline.ts'
import type { Drift } from '../../view/drift.ts'
import type { View } from '../../view/view.ts'
import { runDeclaredCalls } from '../declared-calls.ts'
import { verdictOn, verdictOnLogs } from '../health.ts'
import { type Cost, costOf } from './cost.ts'

/** A plugin or a home, on one host. */
export interface SurfaceSubject {
  /** The plugin's name or the home's path. */
  name: string
  host: Host
  start(): Promise<Throwaway>
  plugin?: Plugin
  /** The bundles that are there only because it needs them. Their changes are not its drift. */
  others?: Plugin[]
  settings: Settings
  window: number
  /** The first host's baseline. Those of other hosts stand beside it. */
  baselinePath: string
}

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
    start: () => startThrowaway(setup),
  }
}

/** Reads what a model would read, and holds it against the baseline. Outside CI, a first baseline is written. */
export async function surfaceReport(
  subject: SurfaceSubject,
  { update = false, probe = false }: { update?: boolean; probe?: boolean },
): Promise<SurfaceReport> {
  const { host, plugin, settings, window, start } = subject
  const { ignoreTools } = settings
  await requireFeature(host, 'prompt')
  const read = (path: string): Surface | undefined => currentBaseline(path, update)
  // Before the boot, so that damage is reported at once.
  read(subject.baselinePath)

  await using runtime = await start()
  const verdict = await verdictOn(runtime)
  const loggedAtStart = runtime.errorLogs.length
  const request = { ignoreTools, ignoreSources: subject.others?.map(({ name }) => `plugin ${name}`) ?? [] }
  const { view, raw } = await takeView(runtime, plugin, { ...request, inSession: true }, start)
  const withoutSessions = await takeView(runtime, plugin, { ...request, inSession: false }, start)
  const brokenPresets = raw.failures
    .filter((one) => one.isListedAsBroken)
    .map(({ id, error }) => ({ id, cause: error }))
  const ofHost = [
    ...verdict,
    ...verdictOnLogs(runtime.errorLogs.slice(loggedAtStart)),
    ...judge([presetBroken], { brokenPresets }),
  ]
  const { calls = [], steps = [] } = probe ? await runDeclaredCalls(runtime, settings) : {}

  const surface = { ...surfaceOf(view, withoutSessions.view), host: host.version }
  const { path: baselinePath, baseline } = findBaseline(subject.baselinePath, surface, read)
  const drift = baseline ? driftFromBaseline(baseline, surface, ignoreTools) : []
  const isWritten = update || (!baseline && !isCi())
  if (isWritten)
    writeBaseline(baselinePath, { ...surface, keepsHost: baseline && hostKeptBy(baseline) ? true : undefined })

  const costs = raw.presets.map(({ id }) => costOf(view, id, window))
  const ofBaseline: Baseline = {
    path: baselinePath,
    hostVersion: host.version,
    existed: baseline !== undefined,
    isWritten,
    changeCount: drift.length,
    lacksSkills: baseline !== undefined && !baseline.skills && pluginSkills(view).length > 0,
  }
  const results = calls.map(({ title, result }) => ({
    title,
    subject: 'Its result',
    text: result?.shown ?? '',
  }))
  const findings = [
    ...ofHost.map(asWarningOfHost),
    ...judgeStage('surface', {
      steps,
      calls,
      baseline: ofBaseline,
      promptSizes: costs.map(({ preset, total }) => ({ preset, tokens: total, window })),
      modelTexts: [...modelTexts(view), ...results],
    }),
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
