import { cpSync, lstatSync } from 'node:fs'
import { join } from 'node:path'
import { refuseUnfitBundle } from '../../host/adapter/bundles.ts'
import type { Host } from '../../host/host.ts'
import { refuseRepeatedRows } from '../../host/rows.ts'
import { type Bundle, configRows } from '../../home/description.ts'
import { bundlesOfProject } from '../../home/bundles/needed.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Project } from '../../project/project.ts'
import { type Finding, examine, fromError } from '../../report/finding.ts'
import { requireFeature } from '../../runtime/contract/proof.ts'
import { refuseUnmatchedRows } from '../../runtime/dump.ts'
import { type Folders, type Throwaway, writeSealedProfile } from '../../runtime/throwaway.ts'
import { messageOf } from '../../util/errors.ts'
import { tempFolder } from '../../util/temp-folder.ts'
import { interruption, stoppedBy } from '../../util/interrupt.ts'
import { lock } from '../../util/lock.ts'
import { cachePath } from '../../util/paths.ts'
import { sideBySide } from '../../util/timeout.ts'
import { type Day, type Trial, liveDay } from './day.ts'
import { changedFiles, checkFiles, usersFiles } from './files-left.ts'
import { afterRemoval, afterRestart } from './later-days.ts'
import { serveCheckModel } from './model.ts'
import { type Packed, notPacked } from './pack.ts'
import { checkProfiles } from './profiles.ts'
import { checkSteadyPrompt } from './steady-prompt.ts'
import { addPlugins } from './user-install.ts'
import { bootAsUser, installedDir, makeUsersMachine, witnessRow } from './users-machine.ts'

export interface Subject {
  project: Project
  packed: Packed
  /** What is installed beside it from this disk. */
  others: Packed[]
}

export const NOT_REACHED: Finding = { name: 'The rest', status: 'skipped', detail: 'It needs what failed above.' }

/** Takes the tarball through a user's days with it on one host: add, start, use, restart, remove. */
export async function checkOnHost(subject: Subject, host: Host): Promise<Finding[]> {
  const findings = await checkInOrder(subject, host, (work) => work())
  if (!findings.some(({ status, detail }) => status !== 'ok' && detail.includes('EADDRINUSE'))) return findings
  // A plugin that listens on a fixed port is fine for a user, who runs one host at a time.
  await using _alone = await lock(cachePath('locks', 'check-alone'))
  let last: Promise<unknown> = Promise.resolve()
  return await checkInOrder(subject, host, (work) => {
    const result = last.then(work)
    last = result.catch(() => {})
    return result
  })
}

/** Starts work that has a host of its own: at once, or after the work before it. */
type Order = <T>(work: () => Promise<T>) => Promise<T>

async function checkInOrder(subject: Subject, host: Host, inOrder: Order): Promise<Finding[]> {
  const { project, packed } = subject
  const { plugin, settings } = project
  await requireFeature(host, 'tools', 'turns')
  const bundles = await bundlesOfProject(project, host)
  const unfit = await examine('Patch rows', () => {
    refuseRepeatedRows(plugin.patch)
    refuseUnfitBundle(plugin, host)
    return `${configRows(bundles, settings.config).length} have config`
  })
  if (unfit.status !== 'ok') return [unfit, NOT_REACHED]

  using scratch = tempFolder()
  await using model = await serveCheckModel()
  const machine = makeUsersMachine(join(scratch.path, 'machine'))
  await writeSealedProfile(machine, {
    host,
    settings: { ...settings, config: {} },
    bundles: [],
    modelUrl: model.baseUrl,
  })
  const install = await examine('Install', () => addPlugins(subject, bundles, host, machine))
  if (install.status !== 'ok') return [install, NOT_REACHED]

  const overlay = [...configRows(bundles, settings.config), witnessRow(machine, plugin, bundles, packed.files)]
  const boot = (): Promise<Throwaway> =>
    bootAsUser(machine, { host, settings, bundles: [], plugins: [plugin], overlay }).catch((error: unknown) => {
      throw explainMissingFile(error, plugin, machine)
    })
  const trial: Trial = { host, project, machine, model, boot }
  const installed = bundles.map((bundle) => ({ ...bundle, dir: installedDir(machine, bundle.name) }))
  const needless = new AbortController()
  const [rows, days, profiles] = await sideBySide(
    examine('Patch rows', async () => {
      if (bundles.some(({ patch }) => patch.some((entry) => entry.id || !entry.insert)))
        await refuseUnmatchedRows(host, machine.home)
      return 'all apply'
    }),
    liveDays(trial, bundles, scratch.path, inOrder).then(
      (findings) => (findings.includes(NOT_REACHED) && needless.abort(interruption()), findings),
    ),
    inOrder(() => stoppedBy(needless.signal, () => checkProfiles(host, settings, installed))).catch((error: unknown) =>
      needless.signal.aborted ? [] : Promise.reject(error),
    ),
  )
  const haveTurnsFailed = days.some(({ name, status }) => /^(Turns|Running)$/.test(name) && status === 'fail')
  const others = days.includes(NOT_REACHED)
    ? []
    : profiles.flatMap(({ hasBooted, ...finding }) => (hasBooted && haveTurnsFailed ? [] : finding))
  return [install, rows, ...days, ...others]
}

async function liveDays(trial: Trial, bundles: Bundle[], scratch: string, inOrder: Order): Promise<Finding[]> {
  const {
    machine,
    project: { plugin },
    model,
  } = trial
  const before = usersFiles(machine)
  using nextHosts = new DisposableStack()
  let day: Day
  try {
    day = await inOrder(async () => {
      await using runtime = await trial.boot()
      nextHosts.use(runtime.prepareRestart())
      return await liveDay(trial, runtime)
    })
  } catch (error) {
    return [fromError('Start', error), NOT_REACHED]
  }
  const changed = changedFiles(before, usersFiles(machine)).filter((path) => !day.asked.includes(path))
  const files = checkFiles(machine, plugin, changed, day.testimony, model.requests)

  const copy = makeUsersMachine(join(scratch, 'copy'), machine.workspace)
  cpSync(machine.user, copy.user, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !lstatSync(path).isSocket(),
  })
  // Those that were named with it may need it.
  const dependents = bundles
    .slice(bundles.findIndex(({ name }) => name === plugin.name))
    .filter((bundle) => !bundle.isMountedByAnother || bundle.name === plugin.name)
  const [restart, removal] = await sideBySide(
    inOrder(() => afterRestart(trial, day)),
    afterRemoval(
      trial,
      day,
      copy,
      dependents.map(({ name }) => name),
    ),
  )
  const isRepeat = ({ code }: Finding): boolean =>
    code === 'RESUME_NEEDS_PLUGIN' && restart.some((one) => one.code === 'RESUME_FAILED')
  const steady: Finding[] =
    day.sessions.length > 0
      ? checkSteadyPrompt(day.comparisons, day.testimony)
      : [{ ...NOT_REACHED, name: 'Steady prompt, Resume' }]
  return [...day.findings, ...steady, ...restart, ...removal.filter((one) => !isRepeat(one)), ...files]
}

/** A file that is imported, and was left out of the tarball, shows only when the host looks for it. */
function explainMissingFile(error: unknown, plugin: Plugin, { home }: Folders): unknown {
  const installed = `${join(home, 'profiles/web/node_modules', plugin.name)}/`
  const path = /(?:Cannot find module|no such file or directory, \w+) '(.+?)'/.exec(messageOf(error))?.[1]
  if (path?.startsWith(installed)) return notPacked(plugin, path.slice(installed.length))
  if (error instanceof Error) error.message = error.message.replaceAll(installed, '')
  return error
}
