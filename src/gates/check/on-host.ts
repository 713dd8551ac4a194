import { join } from 'node:path'
import { bundlesOfProject } from '../../home/bundles/needed.ts'
import { type Bundle, configRows } from '../../home/description.ts'
import { refuseUnfitBundle } from '../../host/adapter/bundles.ts'
import type { Host } from '../../host/host.ts'
import { refuseRepeatedRows } from '../../host/rows.ts'
import type { Evidence, Step } from '../../rules/evidence.ts'
import type { Gap } from '../../rules/judge.ts'
import { RULES } from '../../rules/stages.ts'
import { firstFailure, whyUnsupported } from '../../runtime/contract/proof.ts'
import { refuseUnmatchedRows } from '../../runtime/dump.ts'
import { writeSealedProfile } from '../../runtime/throwaway.ts'
import { DevError, Exit } from '../../util/errors.ts'
import { interruption, stoppedBy } from '../../util/interrupt.ts'
import { lock } from '../../util/lock.ts'
import { cachePath } from '../../util/paths.ts'
import { tempFolder } from '../../util/temp-folder.ts'
import { sideBySide } from '../../util/timeout.ts'
import { EVIDENCE_OF_HOOKS } from '../health.ts'
import { failedStep, runStep } from '../steps.ts'
import { type Gathered, type Installation, joined } from './checked-host.ts'
import { serveCheckModel } from './model.ts'
import type { Subject } from './package/subject.ts'
import { useAtFirstStart } from './scenarios/first-start.ts'
import { useOtherProfiles } from './scenarios/profiles.ts'
import { copyMachine, useAfterRemoval } from './scenarios/removal.ts'
import { useAfterRestart } from './scenarios/restart.ts'
import { addPlugins } from './user-install.ts'
import { auditOptions, copySourceMaps, installedDir, makeUsersMachine } from './users-machine.ts'

/** Starts work that has a host of its own: at once, or after the work before it. */
type Scheduler = <T>(work: () => Promise<T>) => Promise<T>

/** Takes the tarball through all scenarios on one host: add, start, use, restart, remove. */
export async function gatherOnHost(
  subject: Subject,
  host: Host,
): Promise<{ evidence: Partial<Evidence>; gaps: Gap[] }> {
  let gathered: Gathered
  try {
    gathered = await runScenarios(subject, host, (work) => work())
    if (hasPortClash(gathered)) {
      // A plugin that listens on a fixed port is fine for a user, who runs one host at a time.
      await using _alone = await lock(cachePath('locks', 'check-alone'))
      gathered = await runScenarios(subject, host, oneAtATime())
    }
    gathered = joined(gathered, { steps: [], gaps: await gapsOfContract(host) })
  } catch (error) {
    gathered = { steps: [failedStep('Start', error)] }
  }
  const { gaps = [], ...evidence } = gathered
  // Each boot has reported the same ones.
  return { evidence, gaps: [...new Map(gaps.map((gap) => [gap.reason, gap])).values()] }
}

function hasPortClash({ steps, boots, loggedErrors, profiles, reload }: Gathered): boolean {
  return JSON.stringify([steps, boots, loggedErrors, profiles, reload]).includes('EADDRINUSE')
}

function oneAtATime(): Scheduler {
  let last: Promise<unknown> = Promise.resolve()
  return (work) => {
    const result = last.then(work)
    last = result.catch(() => {})
    return result
  }
}

/** A hook may be in place, and the host no longer go through it. */
async function gapsOfContract(host: Host): Promise<Gap[]> {
  if (await firstFailure(host, ['turns'])) return []
  const cause = await whyUnsupported(host, 'observer')
  if (!cause) return []
  const reason = `DSH ${host.version} fails "Observer" in dsh-dev's contract: ${cause}.`
  return [{ keys: Object.values(EVIDENCE_OF_HOOKS).flat(), reason }]
}

async function runScenarios(subject: Subject, host: Host, schedule: Scheduler): Promise<Gathered> {
  const { project, packed } = subject
  const { plugin, settings } = project
  const bundles = await bundlesOfProject(project, host)
  const fit = await runStep('Patch rows', () => {
    refuseRepeatedRows(plugin.patch)
    refuseUnfitBundle(plugin, host)
    // It throws for config of a row that no bundle has.
    configRows(bundles, settings.config)
  })
  if (fit.failure) return { steps: [fit] }

  using scratch = tempFolder()
  await using model = await serveCheckModel()
  const machine = makeUsersMachine(join(scratch.path, 'machine'))
  await writeSealedProfile(machine, {
    host,
    settings: { ...settings, config: {} },
    bundles: [],
    modelUrl: model.baseUrl,
  })
  const install = await runStep('Install', () => addPlugins(subject, bundles, host, machine))
  if (install.failure) return { steps: [install] }

  copySourceMaps(machine, plugin, packed.files)
  const overlay = configRows(bundles, settings.config)
  const options = {
    host,
    settings,
    bundles: [],
    plugins: [plugin],
    overlay,
    audit: auditOptions(machine, plugin, bundles),
  }
  const withoutWeb = await firstFailure(host, ['turns'])
  const withoutTools = await firstFailure(host, ['tools'])
  const installation = { project, machine, model, options, reachesTools: !withoutTools }
  const installed = bundles.map((bundle) => ({ ...bundle, dir: installedDir(machine, bundle.name) }))
  // A plugin that does not start in the web profile would only fail the same way in the others.
  const noStart = new AbortController()
  const ofWebProfile = async (): Promise<Gathered> => {
    const gathered = await useWebProfile(installation, bundles, scratch.path, schedule)
    if (!gathered.boots) noStart.abort(interruption())
    const gaps: Gap[] = withoutTools
      ? [{ keys: ['calls', 'toolsLostInRestart', 'reload'], reason: withoutTools.message }]
      : []
    return joined(gathered, { steps: [], gaps })
  }
  const [rows, ofWeb, ofProfiles] = await sideBySide(
    patchRowsStep(host, machine.home, bundles),
    withoutWeb ? Promise.resolve(webGap(withoutWeb)) : ofWebProfile(),
    schedule(() => stoppedBy(noStart.signal, () => useOtherProfiles(host, settings, installed))).catch(
      (error: unknown) => (noStart.signal.aborted ? { steps: [] } : unlistedProfiles(error)),
    ),
  )
  return joined({ steps: [install, rows] }, ofWeb, noStart.signal.aborted ? { steps: [] } : ofProfiles)
}

/** All that is left is what the host's command line and its other profiles show. */
function webGap({ message }: DevError): Gathered {
  const needed = RULES.filter(({ stages }) => stages.includes('host')).flatMap(({ needs }) => needs)
  const keys = needed.filter((key) => key !== 'steps' && key !== 'profiles')
  return { steps: [], gaps: [{ keys, reason: message }] }
}

function unlistedProfiles(error: unknown): Gathered {
  if (!(error instanceof DevError) || error.exitCode !== Exit.machineLacks) throw error
  return { steps: [], gaps: [{ keys: ['profiles'], reason: error.message }] }
}

function patchRowsStep(host: Host, home: string, bundles: Bundle[]): Promise<Step> {
  return runStep('Patch rows', async () => {
    const changesRows = bundles.some(({ patch }) => patch.some((entry) => entry.id || !entry.insert))
    if (changesRows) await refuseUnmatchedRows(host, home)
    return 'all apply'
  })
}

async function useWebProfile(
  installation: Installation,
  bundles: Bundle[],
  scratch: string,
  schedule: Scheduler,
): Promise<Gathered> {
  const { machine, project } = installation
  using nextHosts = new DisposableStack()
  const first = await schedule(() => useAtFirstStart(installation, nextHosts))
  if (!first.isComplete) return first.gathered

  const copy = { ...installation, machine: copyMachine(machine, join(scratch, 'copy')) }
  // The plugins that were named with it may need it.
  const removed = bundles
    .slice(bundles.findIndex(({ name }) => name === project.plugin.name))
    .filter(({ name, isMountedByAnother }) => !isMountedByAnother || name === project.plugin.name)
    .map(({ name }) => name)
  const [afterRestart, afterRemoval] = await sideBySide(
    schedule(() => useAfterRestart(installation, first)),
    useAfterRemoval(copy, removed, first),
  )
  return joined(first.gathered, afterRestart, afterRemoval)
}
