import { createInterface } from 'node:readline'
import { PassThrough, type Readable, addAbortSignal } from 'node:stream'
import type Docker from 'dockerode'

export const MODEL_SERVICE = 'vllm'
export const WEB_SERVICE = 'dsh-web'
export const TEST_SERVICE = 'dsh-test'

/** A Compose service's container, as it is now. */
export interface Service {
  id: string
  name: string
  project: string
  networks: string[]
  state: 'starting' | 'healthy' | 'unhealthy' | 'stopped'
  exitCode: number
  outOfMemory: boolean
  /** What its last health check printed. */
  healthNote: string
  startedAt: string
  /** The port that it publishes, if any. */
  port: number | undefined
  args: string[]
  image: string
  hasGpu: boolean
  /** Why the engine could not start it. */
  error: string
  /** The folder that it has mounted as the plugin. */
  pluginDir: string | undefined
}

export const GATEWAY_SERVICE = 'dsh-gateway'

/** The containers of one project, or of one service in every project. */
export async function findServices(api: Docker, by: 'project' | 'service', name: string): Promise<Service[]> {
  const label = [`com.docker.compose.${by}=${name}`, 'com.docker.compose.oneoff=False']
  const listed = await api.listContainers({ all: true, filters: { label } })
  // One may be removed meanwhile.
  const services = await Promise.all(listed.map(({ Id }) => inspectService(api, Id).catch(ignoreStatus(404))))
  return services.filter((service) => service !== undefined).toSorted((a, b) => a.name.localeCompare(b.name))
}

/** For a call whose work someone else has done already. */
export function ignoreStatus(...codes: number[]): (error: { statusCode?: number }) => undefined {
  return (error) => {
    if (!codes.includes(error.statusCode ?? 0)) throw error
    return undefined
  }
}

export async function inspectService(api: Docker, id: string): Promise<Service> {
  const { Config, State, HostConfig, Mounts, NetworkSettings } = await api.getContainer(id).inspect()
  const [binding] = Object.values((HostConfig.PortBindings ?? {}) as Record<string, { HostPort: string }[]>).flat()
  return {
    id,
    name: Config.Labels['com.docker.compose.service'] ?? '',
    project: Config.Labels['com.docker.compose.project'] ?? '',
    state: State.Running ? ((State.Health?.Status || 'healthy') as Service['state']) : 'stopped',
    exitCode: State.ExitCode,
    outOfMemory: State.OOMKilled,
    healthNote: State.Health?.Log?.at(-1)?.Output.trim() ?? '',
    startedAt: State.StartedAt,
    port: Number(binding?.HostPort) || undefined,
    args: Config.Cmd ?? [],
    image: Config.Image,
    networks: Object.keys(NetworkSettings.Networks ?? {}),
    error: State.Error,
    pluginDir: Mounts.find(({ Destination }) => Destination === '/plugin')?.Source.replace(/^\/host_mnt/, ''),
    hasGpu: Boolean(HostConfig.DeviceRequests?.length),
  }
}

export interface LogOptions {
  tail?: number
  follow?: boolean
  signal?: AbortSignal
}

/** A service's log lines since it last started. */
export async function logLines(
  api: Docker,
  service: Service,
  options: LogOptions = {},
): Promise<AsyncIterable<string>> {
  const container = api.getContainer(service.id)
  const since = Math.max(0, Date.parse(service.startedAt) / 1000)
  const query = { stdout: true, stderr: true, since, ...(options.tail === undefined ? {} : { tail: options.tail }) }
  const raw = options.follow
    ? ((await container.logs({ ...query, follow: true })) as Readable)
    : new PassThrough().end(await container.logs({ ...query, follow: false }))
  const text = new PassThrough()
  api.modem.demuxStream(raw, text, text)
  raw.on('close', () => text.end()).on('error', () => {})
  if (options.signal) addAbortSignal(options.signal, raw)
  return createInterface({ input: text })[Symbol.asyncIterator]()
}

export async function serviceLog(api: Docker, service: Service, tail?: number): Promise<string> {
  return (await Array.fromAsync(await logLines(api, service, tail === undefined ? {} : { tail }))).join('\n')
}

/** The URL with its token, which `dsh-web` prints once at each start and keeps nowhere else. */
export async function webUrl(api: Docker, web: Service): Promise<string | undefined> {
  return /^Open (http:\S+)$/m.exec(await serviceLog(api, web))?.[1]
}
