import { FIRST_PARTY } from '../../host/inside/observer/sources.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Settings } from '../../project/settings.ts'
import { type Finding, fromError, settled } from '../../report/finding.ts'
import { runDeclaredCalls } from '../../runtime/declared-calls.ts'
import { swallowedError } from '../../runtime/health.ts'
import { takeView } from '../../runtime/take-view.ts'
import type { Throwaway } from '../../runtime/throwaway.ts'
import { codeOf, failed } from '../../util/errors.ts'
import { isCi } from '../../util/variables.ts'
import {
  type Surface,
  driftFromBaseline,
  findBaseline,
  hostKeptBy,
  readBaseline,
  surfaceOf,
  writeBaseline,
} from '../../view/baseline.ts'
import type { Drift } from '../../view/drift.ts'
import { overflow } from '../../view/size.ts'
import type { View } from '../../view/view.ts'
import { type Cost, costOf } from './cost.ts'
import { flag, flagDescriptions } from './suspicious.ts'

export interface GateOptions {
  /** The plugin's name or the home's path. */
  subject: string
  start(): Promise<Throwaway>
  plugin?: Plugin
  /** The bundles that are there only because it needs them. Their changes are not its drift. */
  others?: Plugin[]
  settings: Settings
  window: number
  /** The first host's baseline. Those of other hosts stand beside it. */
  baselinePath: string
  update?: boolean | undefined
  probe?: boolean | undefined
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

export async function runGate(options: GateOptions): Promise<SurfaceReport> {
  const { subject, plugin, settings, window } = options
  const read = (path: string): Surface | undefined => currentBaseline(path, options.update)
  // Before the boot, so that damage is reported at once.
  read(options.baselinePath)
  await using runtime = await options.start()
  const faults = await runtime.health()
  const { ignoreTools } = settings
  const request = { ignoreTools, ignoreSources: options.others?.map(({ name }) => `plugin ${name}`) ?? [] }
  const { view, raw } = await takeView(runtime, plugin, { ...request, inSession: true }, options.start)
  const withoutSessions = await takeView(runtime, plugin, { ...request, inSession: false }, options.start)
  const broken = raw.failures.filter(({ isListedAsBroken }) => isListedAsBroken)
  faults.push(
    ...broken.map(({ id, error }) =>
      failed('PRESET_BROKEN', `No session can use the preset "${id}": ${error}`, 'Correct that row of the preset.'),
    ),
  )
  const surface = { ...surfaceOf(view, withoutSessions.view), host: runtime.host.version }
  const { path: baselinePath, baseline } = findBaseline(options.baselinePath, surface, read)
  const drift = baseline ? driftFromBaseline(baseline, surface, ignoreTools) : []
  const hostFaults = [...faults, swallowedError(runtime.logs)].flatMap((fault) =>
    fault ? [fromError('Host', fault, 'warn')] : [],
  )
  const probes = options.probe ? await runProbes(runtime, settings) : []
  const costs = raw.presets.map(({ id }) => costOf(view, id, window))
  const findings = [
    ...hostFaults,
    settle({ ...options, baselinePath }, baseline, surface, drift),
    ...(baseline && !baseline.skills && !options.update ? unseenSkills(view) : []),
    ...costs.flatMap(({ total, preset }) => overflow(total, window, preset)),
    ...flagDescriptions(view),
    ...probes,
  ]
  return {
    subject,
    hostVersion: runtime.host.version,
    baselinePath,
    surface,
    baseline,
    drift,
    findings: settled(findings, settings.waive),
    costs,
  }
}

function unseenSkills({ skills = [] }: View): Finding[] {
  if (skills.every(({ source }) => source === FIRST_PARTY)) return []
  const detail = 'This baseline holds no skills, so they were not compared.'
  const fix = 'Run "dsh-dev surface --update" once.'
  return [{ name: 'Skills', status: 'warn', code: 'SKILLS_UNSEEN', detail, fix }]
}

/** Only --update may write over a damaged one. */
function currentBaseline(baselinePath: string, update: boolean | undefined): Surface | undefined {
  try {
    return readBaseline(baselinePath)
  } catch (error) {
    if (update && ['BAD_JSON', 'BAD_FILE', 'NOT_UTF8'].includes(codeOf(error) ?? '')) return undefined
    throw error
  }
}

function settle(
  { baselinePath, update }: GateOptions,
  baseline: Surface | undefined,
  surface: Surface,
  drift: Drift[],
): Finding {
  const name = 'Baseline'
  const changes = `${drift.length} ${drift.length === 1 ? 'change' : 'changes'}`
  if (!baseline && isCi() && !update) {
    return {
      name,
      status: 'fail',
      detail: `There is no baseline for DSH ${surface.host} at ${baselinePath}.`,
      fix: 'Run "dsh-dev surface" outside CI, and commit that file.',
      code: 'NO_BASELINE',
    }
  }
  if (!baseline || update) {
    writeBaseline(baselinePath, { ...surface, keepsHost: baseline && hostKeptBy(baseline) ? true : undefined })
    return {
      name,
      status: 'ok',
      isNews: true,
      detail: `${baseline ? `Accepted ${changes} into` : 'Wrote a first baseline to'} ${baselinePath}. Commit it.`,
    }
  }
  if (drift.length === 0) return { name, status: 'ok', detail: `No drift from ${baselinePath}.` }
  return {
    name,
    status: 'fail',
    detail: `${changes} since ${baselinePath}.`,
    fix: 'If they are meant, run "dsh-dev surface --update".',
    code: 'DRIFT',
  }
}

async function runProbes(runtime: Throwaway, settings: Settings): Promise<Finding[]> {
  if (settings.calls.length === 0)
    return [{ name: 'Probes', status: 'skipped', detail: 'dsh-dev.yml declares no calls.' }]
  const outcomes = await runDeclaredCalls(runtime, settings)
  return outcomes.flatMap(({ finding, result }) => [finding, ...flag(finding.name, 'Its result', result?.text ?? '')])
}
