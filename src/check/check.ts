import { delimiter, join } from 'node:path'
import { requireFeature } from '../contract/proof.ts'
import { toolsFolder } from '../dsh/acquire/launcher.ts'
import { QUICK_AND_QUIET_ENV, isRegistryFailure } from '../dsh/acquire/pnpm.ts'
import { refuseUnfitBundle } from '../dsh/adapter/bundles.ts'
import type { Host } from '../dsh/host.ts'
import { withoutSecrets } from '../in-host/secrets.ts'
import { runDeclaredCalls } from '../instance/declared-calls.ts'
import { refuseUnmatchedRows } from '../instance/dump.ts'
import { compileCache } from '../instance/environment.ts'
import {
  type Folders,
  type Instance,
  type InstanceOptions,
  bootSealed,
  makeFolders,
  writeSealedProfile,
} from '../instance/instance.ts'
import { crashError } from '../instance/readiness.ts'
import { inactivePart, swallowedError, unknownConfigKey } from '../instance/silent-faults.ts'
import type { Plugin } from '../plugin/plugin.ts'
import { refuseRepeatedRows } from '../plugin/rows.ts'
import { configRows } from '../profile/description.ts'
import { type DevError, Exit, failed, machineLacks, messageOf } from '../support/errors.ts'
import { tempFolder } from '../support/files.ts'
import { run } from '../support/process.ts'
import { type Finding, examine, fromError } from '../support/report.ts'
import type { Settings } from '../support/settings.ts'
import { checkPeers } from './manifest.ts'
import { type Packed, notPacked } from './pack.ts'
import { checkUnload } from './unload.ts'

export interface Subject {
  plugin: Plugin
  packed: Packed
  settings: Settings
}

export const NOT_REACHED: Finding = { name: 'The rest', status: 'skipped', detail: 'It needs what failed above.' }

/** Takes the tarball through what a user would do with it on one host: add, start, use, remove, start. */
export async function checkOnHost(subject: Subject, host: Host): Promise<Finding[]> {
  const { plugin, packed, settings } = subject
  const findings: Finding[] = []
  const step = async (name: string, check: () => Promise<string> | string): Promise<boolean> => {
    const finding = await examine(name, check)
    findings.push(finding)
    return finding.status === 'ok'
  }
  const stop = (): Finding[] => [...findings, NOT_REACHED]

  await requireFeature(host, 'tools')
  await step('Peer ranges', () => checkPeers(plugin.manifest, host))

  const unfit = await examine(
    'Patch rows',
    () => (refuseRepeatedRows(plugin.patch), refuseUnfitBundle(plugin, host), ''),
  )
  if (unfit.status !== 'ok') return [...findings, unfit, NOT_REACHED]

  using scratch = tempFolder()
  const folders = makeFolders(scratch.path)
  const bare: InstanceOptions = { host, settings: { ...settings, config: {} }, bundles: [] }
  await writeSealedProfile(folders, bare)
  if (!(await step('Install', () => managePlugins(host, folders, 'add', packed.tarball)))) return stop()

  const rows = examine('Patch rows', async () => {
    await refuseUnmatchedRows(host, folders.home)
    return 'all apply'
  })
  const overlay = configRows([plugin], settings.config)
  const [boot] = await Promise.allSettled([
    bootSealed(folders, { ...bare, bundles: [plugin], overlay: () => overlay }),
    rows,
  ])
  {
    await using instance = boot.status === 'fulfilled' ? boot.value : undefined
    findings.push(await rows)
    if (!instance) {
      findings.push(fromError('Start', boot.status === 'rejected' && explainMissingFile(boot.reason, plugin, folders)))
      return stop()
    }
    findings.push(...(await checkRunning(instance, subject)))
  }

  await step('Remove', async () => {
    await managePlugins(host, folders, 'remove', plugin.name)
    await using _without = await bootSealed(folders, bare)
    return 'the host starts again without it'
  })
  return findings
}

async function checkRunning(instance: Instance, { plugin, settings }: Subject): Promise<Finding[]> {
  const findings: Finding[] = []
  const passUnless = async (
    name: string,
    detail: string,
    find: () => Promise<DevError | undefined> | DevError | undefined,
  ): Promise<void> => {
    const fault = await find()
    findings.push(fault ? fromError(name, fault) : { name, status: 'ok', detail })
  }
  try {
    await passUnless('Start', 'every row is active', () => inactivePart(instance, plugin, settings))
    await passUnless('Config', 'fits its schema', () => unknownConfigKey(instance, plugin))
    // A preset loads at a session's start, which is when some errors first show.
    await instance.probe.tools()
    findings.push(...(await runDeclaredCalls(instance, settings)).map(({ finding }) => finding))
    if (plugin.manifest.dsh?.client) {
      const { checkPage } = await import('./page.ts')
      findings.push(await examine('Browser', () => checkPage(instance, plugin)))
    }
    await passUnless('Host log', 'has no error', () => swallowedError(instance.logs))
    findings.push(await examine('Unload', () => checkUnload(instance, plugin)))
  } catch (error) {
    if ((error as DevError).exitCode === Exit.interrupted) throw error
    if (instance.hasStopped()) await instance.exited
    const fault = instance.hasStopped()
      ? crashError(instance.host, instance.output(), 'crashed')
      : failed('SESSION_FAILED', messageOf(error), 'Mend that.')
    findings.push(fromError('Running', fault))
  }
  return findings.map((finding) => ({ ...finding, detail: withoutSecrets(finding.detail, instance.secrets()) }))
}

/** `dsh plugin`, the very command that users run, with dsh-dev's pnpm. */
async function managePlugins(
  host: Host,
  { home, root }: Folders,
  verb: 'add' | 'remove',
  what: string,
): Promise<string> {
  const PATH = [await toolsFolder(), process.env.PATH].join(delimiter)
  const env = { ...compileCache(), ...process.env, PATH, DSH_HOME: home, ...QUICK_AND_QUIET_ENV }
  const result = await run([...host.command, 'plugin', '--profile', 'web', verb, what], { cwd: root, env })
  if (result.ok) return `dsh plugin ${verb} works`
  const cause = /^.*(ERR_PNPM|ERROR).*$/m.exec(result.output)?.[0].trim() ?? result.output.trim().split('\n')[0]
  if (isRegistryFailure(result.output)) {
    throw machineLacks(
      'REGISTRY_UNREACHABLE',
      `The package registry did not answer: ${cause}`,
      'Check the network, then try again.',
    )
  }
  throw failed('INSTALL_FAILED', `dsh plugin ${verb} failed: ${cause}`, 'Users would meet the same.')
}

/** A file that is imported, and was left out of the tarball, shows only when the host looks for it. */
function explainMissingFile(error: unknown, plugin: Plugin, { home }: Folders): unknown {
  const installed = `${join(home, 'profiles/web/node_modules', plugin.name)}/`
  const path = /(?:Cannot find module|no such file or directory, \w+) '(.+?)'/.exec(messageOf(error))?.[1]
  if (path?.startsWith(installed)) return notPacked(plugin, path.slice(installed.length))
  if (error instanceof Error) error.message = error.message.replaceAll(installed, '')
  return error
}
