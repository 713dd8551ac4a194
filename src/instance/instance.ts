import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { sdkSupport } from '../dsh/adapter/sdk.ts'
import { hostModules, hostRowIds, makesPackageLinks } from '../dsh/adapter/survey.ts'
import type { Host } from '../dsh/host.ts'
import type { LogLine } from '../in-host/protocol.ts'
import { applyChanges } from '../profile/changes.ts'
import { type Bundle, describeProfile } from '../profile/description.ts'
import { homeLayout } from '../profile/layout.ts'
import { planInstall } from '../profile/plan-install.ts'
import { asSdkProfile } from '../profile/sdk.ts'
import { tempFolder } from '../support/files.ts'
import type { Settings } from '../support/settings.ts'
import { type BootOptions, type RunningHost, bootHost } from './boot.ts'
import { sealedEnvironment } from './environment.ts'

export interface Folders {
  root: string
  home: string
  workspace: string
  tmp: string
}

/** A home, a profile and a running host, all of which go when it is disposed. */
export interface Instance extends RunningHost, Folders {
  /** All that has been sent to `ctx.logger` so far. */
  logs: LogLine[]
}

export interface InstanceOptions extends Pick<BootOptions, 'profile' | 'overlay' | 'onLog' | 'onOutput'> {
  host: Host
  settings: Settings
  bundles: Bundle[]
  /** The model server. Without one, the host has no model that it could reach. */
  modelUrl?: string
  env?: NodeJS.ProcessEnv
}

/** The discard port: nothing answers there, and fetch refuses to try. */
const NO_MODEL = 'http://127.0.0.1:9/v1'

/** Starts a host in a throwaway home, cut off from the user's keys, skills, AGENTS.md files and cloud. */
export function startInstance(options: InstanceOptions): Promise<Instance> {
  return inThrowawayFolders(async (folders) => {
    await writeSealedProfile(folders, options)
    return bootSealed(folders, options)
  })
}

export async function writeSealedProfile(
  { home }: Folders,
  { host, settings, bundles, modelUrl = NO_MODEL, profile }: InstanceOptions,
): Promise<void> {
  const web = describeProfile({ ...settings, model: { ...settings.model, baseUrl: modelUrl } }, bundles)
  const description = profile === 'sdk' ? asSdkProfile(web, await sdkSupport(host), home) : web
  const layout = homeLayout(home, profile)
  await applyChanges(planInstall({ layout, host, description }).changes)
  // The same hundreds of links would otherwise be made, and removed, on every run.
  if (makesPackageLinks(host)) symlinkSync(hostModules(host), layout.hostModules)
}

export function bootSealed(folders: Folders, options: InstanceOptions): Promise<Instance> {
  const { home, tmp } = folders
  const noCloud = hostRowIds(options.host, options.host.traits.outboundRows).map((id) => ({ id, disabled: true }))
  const env = { ...sealedEnvironment(home, options.settings.env), TMPDIR: tmp, ...options.env }
  return bootIn(folders, {
    ...options,
    env,
    config: options.settings.config,
    startTimeoutMs: options.settings.startTimeoutMs,
    overlay: (scratch) => [...noCloud, ...(options.overlay?.(scratch) ?? [])],
  })
}

export async function bootIn(folders: Folders, options: Omit<BootOptions, 'home' | 'cwd'>): Promise<Instance> {
  const logs: LogLine[] = []
  const onLog = (line: LogLine): void => {
    logs.push(line)
    options.onLog?.(line)
  }
  const running = await bootHost({ ...options, home: folders.home, cwd: folders.workspace, onLog })
  const { root, home, workspace, tmp } = folders
  return { ...running, root, home, workspace, tmp, logs }
}

export function makeFolders(root: string): Folders {
  const folders = { root, home: join(root, 'home'), workspace: join(root, 'workspace'), tmp: join(root, 'tmp') }
  // DSH reads AGENTS.md files up to the nearest .git, which would otherwise be whatever holds this folder.
  for (const path of [folders.home, folders.workspace, folders.tmp, join(root, '.git')])
    mkdirSync(path, { recursive: true, mode: 0o700 })
  return folders
}

export async function inThrowawayFolders(start: (folders: Folders) => Promise<Instance>): Promise<Instance> {
  const folder = tempFolder()
  try {
    const instance = await start(makeFolders(folder.path))
    return {
      ...instance,
      async [Symbol.asyncDispose]() {
        await instance[Symbol.asyncDispose]()
        folder[Symbol.dispose]()
      },
    }
  } catch (error) {
    folder[Symbol.dispose]()
    throw error
  }
}
