import { existsSync, statfsSync } from 'node:fs'
import { dirname } from 'node:path'
import { type Engine, connectDocker } from '../stack/docker.ts'
import { gib } from '../stack/gpu.ts'
import { fitOnThisMachine, kindOf } from '../stack/model-choice.ts'
import { modelService, sharedName } from '../stack/stack.ts'
import type { Settings } from '../project/settings.ts'
import { type Finding, examine, fromError } from '../report/finding.ts'
import { machineLacks } from '../util/errors.ts'
import { isPortFree } from '../util/http.ts'
import { cachePath } from '../util/paths.ts'
import { findOnPath } from '../util/process.ts'
import { portNumber, variable } from '../util/variables.ts'

/** Only the containers need Docker and a GPU, so their absence is a warning. */
export async function machineFindings(settings: Settings): Promise<Finding[]> {
  const connection = await tryDocker()
  using engine = connection.engine
  const info = await engine?.api.info()
  const gpu = await gpuFinding(engine)
  const hasGpu = gpu.status === 'ok'
  const modelPort = portNumber('VLLM_PORT', variable('VLLM_PORT')) ?? 8080
  return [
    { name: 'Node', status: 'ok', detail: `${process.version} (${process.execPath})` },
    connection.finding,
    gpu,
    ...(hasGpu && info ? [await examine('Container toolkit', () => toolkit(info), 'warn')] : []),
    await portFinding('Web UI port', settings.port ?? 3080, 'DSH_PORT', engine),
    await portFinding('Model port', modelPort, 'VLLM_PORT', engine),
    await examine('Disk', () => freeSpace(cachePath(), 1)),
    // Docker Desktop and remote engines keep their data out of sight.
    ...(info && existsSync(info.DockerRootDir)
      ? [await examine('Disk for Docker', () => freeSpace(info.DockerRootDir, hasGpu ? 35 : 8), 'warn')]
      : []),
  ]
}

async function tryDocker(): Promise<{ engine: Engine | undefined; finding: Finding }> {
  try {
    const engine = await connectDocker()
    const versions = Object.entries(engine.versions).map(([name, version]) => `${name} ${version}`)
    return { engine, finding: { name: 'Docker', status: 'ok', detail: versions.join(', ') } }
  } catch (error) {
    return { engine: undefined, finding: fromError('Docker', error, 'warn') }
  }
}

async function gpuFinding(engine: Engine | undefined): Promise<Finding> {
  const model = engine && (await modelService(engine))
  if (model && model.state !== 'stopped' && kindOf(model) === 'gpu')
    return { name: 'GPU', status: 'ok', detail: 'in use by the model server' }
  const finding = await examine(
    'GPU',
    async () => {
      const { gpus, length } = await fitOnThisMachine()
      const cards = gpus.map(
        (gpu) => `${gpu.name}, driver ${gpu.driver}${Number.isNaN(gpu.free) ? '' : `, ${gib(gpu.free)} free`}`,
      )
      return cards.join('; ') + (length ? `: room for ${length} tokens` : '')
    },
    'warn',
  )
  return finding.fix ? { ...finding, fix: `${finding.fix} Until then "dsh-dev up" uses the CPU.` } : finding
}

function toolkit(info: { Runtimes?: object; OperatingSystem?: string; DiscoveredDevices?: object[] }): string {
  const isKnown = /nvidia/.test(JSON.stringify([Object.keys(info.Runtimes ?? {}), info.DiscoveredDevices]))
  if (isKnown || info.OperatingSystem === 'Docker Desktop' || findOnPath('nvidia-container-runtime-hook').length > 0)
    return 'installed'
  throw machineLacks(
    'NO_TOOLKIT',
    'Docker has no NVIDIA Container Toolkit, so containers cannot use the GPU.',
    'Install nvidia-container-toolkit, run "sudo nvidia-ctk runtime configure --runtime=docker" and restart Docker.',
  )
}

async function portFinding(name: string, port: number, setting: string, engine: Engine | undefined): Promise<Finding> {
  const holder = (await engine?.api.listContainers())?.find(({ Ports }) =>
    Ports.some(({ PublicPort }) => PublicPort === port),
  )
  if (holder?.Names[0]?.startsWith(`/${sharedName()}-`))
    return { name, status: 'ok', detail: `${port} is served by ${holder.Names[0].slice(1)}` }
  if (!holder && (await isPortFree(port))) return { name, status: 'ok', detail: `${port} is free` }
  const by = holder ? ` by the container ${holder.Names[0]?.slice(1)}` : ''
  return {
    name,
    status: 'warn',
    detail: `${port} is taken${by}.`,
    fix: `If that is not what you mean to use, stop it or set ${setting}.`,
    code: 'PORT_TAKEN',
  }
}

export function freeSpace(path: string, neededGib: number): string {
  if (!existsSync(path)) return freeSpace(dirname(path), neededGib)
  const { bavail, bsize } = statfsSync(path)
  const free = (bavail * bsize) / 2 ** 20
  if (free >= neededGib * 1024) return `${gib(free)} free at ${path}`
  throw machineLacks('NO_DISK', `Only ${gib(free)} is free at ${path}.`, `Make room for ${neededGib} GiB.`)
}
