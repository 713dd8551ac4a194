import { join } from 'node:path'
import { refuseUnfitBundle } from '../dsh/adapter/bundles.ts'
import type { Host } from '../dsh/host.ts'
import { refuseRepeatedRows } from '../dsh/rows.ts'
import { configRows } from '../home/description.ts'
import { bundlesOfProject } from '../home/needed.ts'
import type { Plugin } from '../project/plugin.ts'
import type { Project } from '../project/project.ts'
import { type Finding, examine, fromError } from '../report/finding.ts'
import { requireFeature } from '../runtime/contract/proof.ts'
import { runDeclaredCalls } from '../runtime/declared-calls.ts'
import { refuseUnmatchedRows } from '../runtime/dump.ts'
import { swallowedError } from '../runtime/health.ts'
import { crashError } from '../runtime/readiness.ts'
import {
  type Folders,
  type Throwaway,
  type ThrowawayOptions,
  bootSealed,
  makeFolders,
  writeSealedProfile,
} from '../runtime/throwaway.ts'
import { type DevError, Exit, failed, messageOf } from '../util/errors.ts'
import { tempFolder } from '../util/files.ts'
import { checkPeers } from './manifest.ts'
import { type Packed, notPacked } from './pack.ts'
import { checkUnload } from './unload.ts'
import { addPlugins, removePlugins } from './user-install.ts'

export interface Subject {
  project: Project
  packed: Packed
  /** What is installed beside it from this disk. */
  others: Packed[]
}

export const NOT_REACHED: Finding = { name: 'The rest', status: 'skipped', detail: 'It needs what failed above.' }

/** Takes the tarball through what a user would do with it on one host: add, start, use, remove, start. */
export async function checkOnHost(subject: Subject, host: Host): Promise<Finding[]> {
  const { plugin, settings } = subject.project
  const findings: Finding[] = []
  const step = async (name: string, check: () => Promise<string> | string): Promise<boolean> => {
    const finding = await examine(name, check)
    findings.push(finding)
    return finding.status === 'ok'
  }
  const stop = (): Finding[] => [...findings, NOT_REACHED]

  await requireFeature(host, 'tools')
  await step('Peer ranges', () => checkPeers(plugin.manifest, host))

  const bundles = await bundlesOfProject(subject.project, host)
  const unfit = await examine('Patch rows', () => {
    refuseRepeatedRows(plugin.patch)
    refuseUnfitBundle(plugin, host)
    return `${configRows(bundles, settings.config).length} have config`
  })
  if (unfit.status !== 'ok') return [...findings, unfit, NOT_REACHED]

  using scratch = tempFolder()
  const folders = makeFolders(scratch.path)
  const bare: ThrowawayOptions = { host, settings: { ...settings, config: {} }, bundles: [] }
  await writeSealedProfile(folders, bare)
  if (!(await step('Install', () => addPlugins(subject, bundles, host, folders)))) return stop()

  const rows = examine('Patch rows', async () => {
    await refuseUnmatchedRows(host, folders.home)
    return 'all apply'
  })
  const overlay = configRows(bundles, settings.config)
  const [boot] = await Promise.allSettled([
    bootSealed(folders, { ...bare, settings, plugins: [plugin], overlay }),
    rows,
  ])
  {
    await using runtime = boot.status === 'fulfilled' ? boot.value : undefined
    findings.push(await rows)
    if (!runtime) {
      findings.push(fromError('Start', boot.status === 'rejected' && explainMissingFile(boot.reason, plugin, folders)))
      return stop()
    }
    findings.push(...(await checkRunning(runtime, subject)))
  }

  await step('Remove', async () => {
    // Those that were named with it may need it.
    const dependents = bundles
      .slice(bundles.findIndex(({ name }) => name === plugin.name))
      .filter((bundle) => !bundle.isMountedByAnother || bundle.name === plugin.name)
      .map(({ name }) => name)
    await removePlugins(dependents, host, folders)
    await using _without = await bootSealed(folders, bare)
    return 'the host starts again without it'
  })
  return findings
}

async function checkRunning(runtime: Throwaway, { project: { plugin, settings } }: Subject): Promise<Finding[]> {
  const findings: Finding[] = []
  const passUnless = (name: string, detail: string, fault: DevError | undefined): void => {
    findings.push(fault ? fromError(name, fault) : { name, status: 'ok', detail })
  }
  try {
    const faults = await runtime.health()
    passUnless(
      'Start',
      'every row is active',
      faults.find(({ code }) => code === 'NOT_ACTIVE'),
    )
    passUnless(
      'Config',
      'fits its schema',
      faults.find(({ code }) => code !== 'NOT_ACTIVE'),
    )
    // A preset loads at a session's start, which is when some errors first show.
    await runtime.probe.tools()
    findings.push(...(await runDeclaredCalls(runtime, settings)).map(({ finding }) => finding))
    if (plugin.manifest.dsh?.client) {
      const { checkPage } = await import('./page.ts')
      findings.push(await examine('Browser', () => checkPage(runtime, plugin)))
    }
    passUnless('Host log', 'has no error', swallowedError(runtime.logs))
    findings.push(await examine('Unload', () => checkUnload(runtime, plugin)))
  } catch (error) {
    if ((error as DevError).exitCode === Exit.interrupted) throw error
    if (runtime.hasStopped()) await runtime.exited
    const fault = runtime.hasStopped()
      ? crashError(runtime.host, runtime.output(), 'crashed')
      : failed('SESSION_FAILED', messageOf(error), 'Mend that.')
    findings.push(fromError('Running', fault))
  }
  return findings
}

/** A file that is imported, and was left out of the tarball, shows only when the host looks for it. */
function explainMissingFile(error: unknown, plugin: Plugin, { home }: Folders): unknown {
  const installed = `${join(home, 'profiles/web/node_modules', plugin.name)}/`
  const path = /(?:Cannot find module|no such file or directory, \w+) '(.+?)'/.exec(messageOf(error))?.[1]
  if (path?.startsWith(installed)) return notPacked(plugin, path.slice(installed.length))
  if (error instanceof Error) error.message = error.message.replaceAll(installed, '')
  return error
}
