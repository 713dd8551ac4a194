import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { sdkSupport } from '../host/adapter/sdk.ts'
import { hostRowIds } from '../host/adapter/survey.ts'
import { type Bundle, describeProfile } from '../home/description.ts'
import { homeLayout } from '../home/layout.ts'
import { writeNewHome } from '../home/new-home.ts'
import { asSdkProfile } from '../home/sdk.ts'
import type { LogLine, Observation } from '../host/protocol/observation.ts'
import { type TempFolder, tempFolder } from '../util/temp-folder.ts'
import { sealedEnvironment } from './environment.ts'
import { type LaunchIn, startWaitingHost, takeWaitingHost } from './pool/pool.ts'
import { type Runtime, type RuntimeOptions, launchOf, startRuntime } from './runtime.ts'

export interface Folders {
  root: string
  home: string
  workspace: string
  tmp: string
}

/** A home, a profile and a running host, all of which go when it is disposed. */
export interface Throwaway extends Runtime, Folders {
  /** All that has been sent to `ctx.logger` so far. */
  logs: LogLine[]
  /** Ends the host, and keeps its folders. */
  stop(): PromiseLike<void>
}

export interface ThrowawayOptions extends Omit<RuntimeOptions, 'home' | 'cwd'> {
  bundles: Bundle[]
  /** Where the host is started, if not in the workspace. */
  cwd?: string
  /** The model server. Without one, the host has no model that it could reach. */
  modelUrl?: string
}

/** The discard port: nothing answers there, and fetch refuses to try. */
const NO_MODEL = 'http://127.0.0.1:9/v1'

/** Starts a host in a throwaway home, cut off from the user's keys, skills, AGENTS.md files and cloud. */
export async function startThrowaway(options: ThrowawayOptions): Promise<Throwaway> {
  const { host, profile = 'web', inspect } = options
  const waiting = profile === 'web' && !inspect ? await takeWaitingHost(host, sealedLaunchIn(options)) : undefined
  return inThrowawayFolders(async (folders) => {
    await writeSealedProfile(folders, options)
    return bootSealed(folders, { ...options, waiting })
  }, waiting)
}

/** Has a process wait for the next `startThrowaway` on this host with these variables, whatever its plugins. */
export function prepareThrowaway(options: Pick<ThrowawayOptions, 'host' | 'settings' | 'env'>): void {
  if (!options.settings.inspect) startWaitingHost(options.host, sealedLaunchIn(options))
}

function sealedLaunchIn(options: Pick<ThrowawayOptions, 'settings' | 'env'>): LaunchIn {
  return (root) => {
    const folders = foldersIn(root)
    return launchOf({ home: folders.home, cwd: folders.workspace, env: sealedVariables(folders, options) })
  }
}

function sealedVariables(
  { home, tmp }: Folders,
  { settings, env }: Pick<ThrowawayOptions, 'settings' | 'env'>,
): NodeJS.ProcessEnv {
  return { ...sealedEnvironment(home, settings.env), TMPDIR: tmp, ...env }
}

export async function writeSealedProfile(
  { home }: Folders,
  { host, settings, bundles, modelUrl = NO_MODEL, profile }: ThrowawayOptions,
): Promise<void> {
  const web = describeProfile({ ...settings, model: { ...settings.model, baseUrl: modelUrl } }, bundles)
  const description = profile === 'sdk' ? asSdkProfile(web, await sdkSupport(host), home) : web
  await writeNewHome(homeLayout(home, profile), host, description)
}

export function bootSealed(folders: Folders, options: ThrowawayOptions): Promise<Throwaway> {
  const noCloud = hostRowIds(options.host, options.host.traits.outboundRows).map((id) => ({ id, disabled: true }))
  const env = sealedVariables(folders, options)
  return bootIn(folders, { ...options, env, overlay: [...noCloud, ...(options.overlay ?? [])] })
}

export async function bootIn(folders: Folders, options: Omit<ThrowawayOptions, 'bundles'>): Promise<Throwaway> {
  const logs: LogLine[] = []
  const onObservation = (observation: Observation): void => {
    if (observation.type === 'log') logs.push(observation.line)
    options.onObservation?.(observation)
  }
  const cwd = options.cwd ?? folders.workspace
  const runtime = await startRuntime({ ...options, home: folders.home, cwd, onObservation })
  const { root, home, workspace, tmp } = folders
  return { ...runtime, root, home, workspace, tmp, logs, stop: runtime[Symbol.asyncDispose] }
}

function foldersIn(root: string): Folders {
  return { root, home: join(root, 'home'), workspace: join(root, 'workspace'), tmp: join(root, 'tmp') }
}

export function makeFolders(root: string): Folders {
  const folders = foldersIn(root)
  // DSH reads AGENTS.md files up to the nearest .git, which would otherwise be whatever holds this folder.
  for (const path of [folders.home, folders.workspace, folders.tmp, join(root, '.git')])
    mkdirSync(path, { recursive: true, mode: 0o700 })
  return folders
}

export async function inThrowawayFolders(
  start: (folders: Folders) => Promise<Throwaway>,
  folder: TempFolder = tempFolder(),
): Promise<Throwaway> {
  try {
    const runtime = await start(makeFolders(folder.path))
    return {
      ...runtime,
      async [Symbol.asyncDispose]() {
        await runtime[Symbol.asyncDispose]()
        folder[Symbol.dispose]()
      },
    }
  } catch (error) {
    folder[Symbol.dispose]()
    throw error
  }
}

/** A new host in the folders and on the port of one that is running. The first one still owns the folders. */
export async function restartThrowaway(running: Throwaway, options: ThrowawayOptions): Promise<Throwaway> {
  await running.stop()
  return bootSealed(running, { ...options, port: Number(new URL(running.url).port) })
}
