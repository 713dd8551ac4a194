import { basename } from 'node:path'

import { peekManifest } from '../project/workspace.ts'
import { digest } from '../util/files.ts'
import { packagePath, slugOf } from '../util/paths.ts'
import { type RunResult, run } from '../util/process.ts'
import { variable } from '../util/variables.ts'
import type { Engine } from './docker.ts'
import { type Owner, readOwnerOfVolume } from './owner.ts'
import { GATEWAY_SERVICE, MODEL_SERVICE, type Service, WEB_SERVICE, findServices, ignoreStatus } from './services.ts'

/** One plugin's containers and volumes: a Compose project. */
export interface Stack {
  engine: Engine
  /** Unknown for a stack that is down and whose volume does not record it. */
  pluginDir: string | undefined
  project: string
}

/** The name of the shared network, and of the project that holds the model server. */
export function sharedName(): string {
  return variable('DSH_STACK') ?? 'dsh-dev'
}

/** The stack that holds a plugin's data, whether `up` or plain Compose made it; else the one that `up` would make. */
export async function findStack(engine: Engine, pluginDir: string): Promise<Stack & { pluginDir: string }> {
  const stack = (project: string): Stack & { pluginDir: string } => ({ engine, pluginDir, project })
  const webs = await findServices(engine.api, 'service', WEB_SERVICE)
  const own = webs.filter((web) => web.pluginDir === pluginDir && web.networks.includes(sharedName()))
  const web = own.find(({ state }) => state !== 'stopped') ?? own[0]
  if (web) return stack(web.project)

  const byUp = `${sharedName()}-${slugOf(basename(pluginDir), 20)}-${digest(pluginDir).slice(0, 6)}`
  const byCompose = `${sharedName()}-${pluginDir}`.toLowerCase().replace(/[^a-z0-9_-]/g, '')
  const stored = await dataVolumes(engine)
  const isExample = pluginDir === packagePath('examples/hello')
  if (stored.has(byUp)) return stack(byUp)
  for (const project of [byCompose, sharedName()].filter((name) => stored.has(name))) {
    if (isOwnedBy(await ownerOf(stored.get(project) ?? ''), pluginDir, isExample)) return stack(project)
  }
  return stack(isExample && !stored.has(sharedName()) ? sharedName() : byUp)
}

/** Every stack on the engine, up or down, the gateway's too. */
export async function allStacks(engine: Engine): Promise<Stack[]> {
  const services = await Promise.all(
    [WEB_SERVICE, GATEWAY_SERVICE].map((name) => findServices(engine.api, 'service', name)),
  )
  const stacks = [...(await dataVolumes(engine))].map(async ([project, volume]) => {
    const mounted = services.flat().find((service) => service.project === project)?.pluginDir
    return { engine, project, pluginDir: mounted ?? ((await ownerOf(volume)).dir || undefined) }
  })
  return (await Promise.all(stacks)).toSorted((a, b) => a.project.localeCompare(b.project))
}

/** The volumes that hold a home, by project. Another program's volume may have one of our names, but not both. */
async function dataVolumes({ api }: Engine): Promise<Map<string, string>> {
  const { Volumes } = await api.listVolumes({ filters: { label: ['com.docker.compose.project'] } })
  const byProject = Map.groupBy(Volumes ?? [], ({ Labels }) => Labels['com.docker.compose.project'] ?? '')
  return new Map(
    [...byProject].flatMap(([project, volumes]) => {
      const named = (key: string): string | undefined =>
        volumes.find(({ Labels }) => Labels['com.docker.compose.volume'] === key)?.Name
      const data = (named('runner-keys') && named('web-data')) || (project.includes('-sdk') && named('gateway-data'))
      return data ? [[project, data] as const] : []
    }),
  )
}

function ownerOf(volume: string): Promise<Owner> {
  return readOwnerOfVolume(async (script) => {
    const { stdout } = await inImage([`${volume}:/data:ro`], script)
    return stdout
  })
}

/** By the folder where the volume records one, and otherwise by the plugin's name. */
function isOwnedBy(owner: Owner, pluginDir: string, isExample: boolean): boolean {
  if (owner.dir) return owner.dir === pluginDir
  if (owner.dir === '' && !isExample) return false
  return owner.name === peekManifest(pluginDir).name
}

/** Runs a script as root with those mounts. Only a container can reach a volume, or what one has written as root. */
export function inImage(mounts: string[], script: string): Promise<RunResult> {
  const flags = [
    '--rm',
    '--pull=never',
    '--network=none',
    '--user=0',
    '--security-opt=label=disable',
    '--entrypoint=sh',
  ]
  return run(
    ['docker', 'run', ...flags, ...mounts.flatMap((mount) => ['--volume', mount]), 'dsh-dev-web', '-c', script],
    { timeoutMs: 3600_000 },
  )
}

export async function ownServices({ engine, project }: Stack): Promise<Service[]> {
  return (await findServices(engine.api, 'project', project)).filter((service) => service.name !== MODEL_SERVICE)
}

/** Plain Compose starts it in a plugin's project, and all find it on the shared network. */
export async function modelService({ api }: Engine): Promise<Service | undefined> {
  const all = (await findServices(api, 'service', MODEL_SERVICE)).filter(({ networks }) =>
    networks.includes(sharedName()),
  )
  return all.find(({ state }) => state !== 'stopped') ?? all[0]
}

/** The names of the running containers, outside `project`, that can reach the model server. */
export async function modelUsers({ api }: Engine, project: string): Promise<string[]> {
  const neighbours = await api.listContainers({ filters: { network: [sharedName()] } })
  return neighbours
    .filter(
      ({ Labels }) =>
        Labels['com.docker.compose.service'] !== MODEL_SERVICE && Labels['com.docker.compose.project'] !== project,
    )
    .map(({ Names }) => Names[0]?.slice(1) ?? '')
}

export async function removeService({ api }: Engine, { id }: Service): Promise<void> {
  await api.getContainer(id).stop().catch(ignoreStatus(304, 404))
  await api.getContainer(id).remove().catch(ignoreStatus(404))
}
