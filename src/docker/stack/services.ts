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
  state: 'starting' | 'healthy' | 'unhealthy' | 'stopped'
  exitCode: number
  outOfMemory: boolean
  /** What its last health check printed. */
  healthNote: string
  startedAt: string
  /** The port that it publishes, if any. */
  port: number | undefined
  args: string[]
  hasGpu: boolean
}

export async function findServices(api: Docker, project: string): Promise<Service[]> {
  const label = [`com.docker.compose.project=${project}`, 'com.docker.compose.oneoff=False']
  const listed = await api.listContainers({ all: true, filters: { label } })
  const services = await Promise.all(listed.map(({ Id }) => inspectService(api, Id)))
  return services.toSorted((a, b) => a.name.localeCompare(b.name))
}

export async function inspectService(api: Docker, id: string): Promise<Service> {
  const { Config, State, HostConfig } = await api.getContainer(id).inspect()
  const [binding] = Object.values((HostConfig.PortBindings ?? {}) as Record<string, { HostPort: string }[]>).flat()
  return {
    id,
    name: Config.Labels['com.docker.compose.service'] ?? '',
    project: Config.Labels['com.docker.compose.project'] ?? '',
    state: State.Running ? ((State.Health?.Status ?? 'healthy') as Service['state']) : 'stopped',
    exitCode: State.ExitCode,
    outOfMemory: State.OOMKilled,
    healthNote: State.Health?.Log?.at(-1)?.Output.trim() ?? '',
    startedAt: State.StartedAt,
    port: Number(binding?.HostPort) || undefined,
    args: Config.Cmd ?? [],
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

export async function logText(api: Docker, service: Service, tail?: number): Promise<string> {
  return (await Array.fromAsync(await logLines(api, service, tail === undefined ? {} : { tail }))).join('\n')
}

/** The URL with its token, which `dsh-web` prints once at each start and keeps nowhere else. */
export async function webUrl(api: Docker, web: Service): Promise<string | undefined> {
  return /^Open (http:\S+)$/m.exec(await logText(api, web))?.[1]
}
