import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { CLOUD_ROWS } from '../host/defaults.ts'
import type { Host } from '../host/host.ts'
import { applyChanges } from '../profile/changes.ts'
import { type Bundle, describeProfile } from '../profile/description.ts'
import { homeLayout } from '../profile/layout.ts'
import { planInstall } from '../profile/plan-install.ts'
import { tempFolder } from '../support/files.ts'
import type { Settings } from '../support/settings.ts'
import { type BootOptions, type RunningHost, bootHost } from './boot.ts'
import { sealedEnvironment } from './environment.ts'

export interface InstanceOptions extends Pick<BootOptions, 'overlay' | 'onLog' | 'onOutput'> {
  host: Host
  settings: Settings
  bundles: Bundle[]
  /** The model server. Without one, the host has no model that it could reach. */
  modelUrl?: string
}

/** A home, a profile and a running host, all of which go when it is disposed. */
export interface Instance extends RunningHost {
  root: string
  home: string
  workspace: string
}

/** The discard port: nothing answers there, and fetch refuses to try. */
const NO_MODEL = 'http://127.0.0.1:9/v1'

/** Starts a host in a throwaway home, cut off from the user's keys, skills, AGENTS.md files and cloud. */
export function startInstance(options: InstanceOptions): Promise<Instance> {
  const { host, settings, bundles, modelUrl = NO_MODEL } = options
  return inThrowawayFolder(async ({ home, workspace, tmp }) => {
    const description = describeProfile({ ...settings, model: { ...settings.model, baseUrl: modelUrl } }, bundles)
    await applyChanges(planInstall({ layout: homeLayout(home), host, description }).changes)
    return bootHost({
      ...options,
      home,
      cwd: workspace,
      env: { ...sealedEnvironment(home, settings.env), TMPDIR: tmp },
      startTimeoutMs: settings.startTimeoutMs,
      overlay: (scratch) => [
        ...CLOUD_ROWS.map((id) => ({ id, disabled: true })),
        ...(options.overlay?.(scratch) ?? []),
      ],
    })
  })
}

export interface Folders {
  root: string
  home: string
  workspace: string
  tmp: string
}

export async function inThrowawayFolder(start: (folders: Folders) => Promise<RunningHost>): Promise<Instance> {
  const folder = tempFolder()
  const root = folder.path
  const folders = { root, home: join(root, 'home'), workspace: join(root, 'workspace'), tmp: join(root, 'tmp') }
  try {
    // DSH reads AGENTS.md files up to the nearest .git, which would otherwise be whatever holds TMPDIR.
    for (const path of [folders.home, folders.workspace, folders.tmp, join(root, '.git')]) mkdirSync(path)
    const running = await start(folders)
    return {
      ...running,
      ...folders,
      async [Symbol.asyncDispose]() {
        await running[Symbol.asyncDispose]()
        folder[Symbol.dispose]()
      },
    }
  } catch (error) {
    folder[Symbol.dispose]()
    throw error
  }
}
