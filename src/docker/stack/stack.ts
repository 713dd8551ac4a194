import { basename } from 'node:path'
import { digest } from '../../util/files.ts'
import { packagePath, slugOf } from '../../util/paths.ts'
import { type RunOptions, type RunResult, run } from '../../util/process.ts'
import { variable } from '../../util/variables.ts'
import type { Engine } from './docker.ts'
import { MODEL_SERVICE, type Service, WEB_SERVICE, findServices } from './services.ts'

/** One plugin's containers, and the model server that it shares with other plugins. */
export interface Stack {
  engine: Engine
  pluginDir: string
  project: string
}

/** The name of the shared network, and of the project that holds the model server. */
export function sharedName(): string {
  return variable('DSH_STACK') ?? 'dsh-dev'
}

export async function findStack(engine: Engine, pluginDir: string): Promise<Stack> {
  const label = [`com.docker.compose.service=${WEB_SERVICE}`]
  const webs = await engine.api.listContainers({ all: true, filters: { label } })
  // Plain `docker compose` puts any plugin in the shared project.
  const plain = webs.find((web) => web.Labels['com.docker.compose.project'] === sharedName())
  const isPlain = plain
    ? plain.Mounts.some((mount) => mount.Source.replace(/^\/host_mnt/, '') === pluginDir)
    : pluginDir === packagePath('examples/hello')
  const slug = slugOf(basename(pluginDir), 20)
  return {
    engine,
    pluginDir,
    project: isPlain ? sharedName() : `${sharedName()}-${slug}-${digest(pluginDir).slice(0, 6)}`,
  }
}

export async function ownServices({ engine, project }: Stack): Promise<Service[]> {
  return (await findServices(engine.api, project)).filter((service) => service.name !== MODEL_SERVICE)
}

export async function modelService(engine: Engine): Promise<Service | undefined> {
  return (await findServices(engine.api, sharedName())).find((service) => service.name === MODEL_SERVICE)
}

export interface ComposeCall extends Pick<RunOptions, 'onOutput'> {
  project: string
  file: string
  /** The path of a second Compose file. */
  override?: string
  args: string[]
  variables?: Record<string, string | undefined>
}

export function compose({ project, file, override, args, variables, ...options }: ComposeCall): Promise<RunResult> {
  const command = [
    'docker',
    'compose',
    '--ansi',
    'never',
    '--progress',
    'plain',
    '-p',
    project,
    '-f',
    packagePath(file),
    ...(override ? ['-f', override] : []),
    ...args,
  ]
  const env = { ...process.env, COMPOSE_IGNORE_ORPHANS: '1', ...variables }
  // The first pull is 10 GB.
  return run(command, { ...options, env, timeoutMs: 4 * 3600_000 })
}
