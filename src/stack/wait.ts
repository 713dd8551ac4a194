import { setTimeout as sleep } from 'node:timers/promises'
import type Docker from 'dockerode'
import { progress } from '../report/terminal.ts'
import { interruptible } from '../util/interrupt.ts'
import { serviceFailure } from './diagnosis.ts'
import { MODEL_SERVICE, type Service, inspectService, serviceLog } from './services.ts'

/** What a model server's log says it is doing, earliest first. */
const PHASES: [RegExp, string][] = [
  [/Loading safetensors|Loading weights took|loading model/, 'loading the weights'],
  [/Dynamo bytecode|torch\.compile/, 'compiling'],
  [/Capturing CUDA graphs/, 'capturing CUDA graphs'],
  [/Starting vLLM server|listening on/, 'starting to serve'],
]

const DOWNLOAD_STEP = 200e6

export function phaseOf(log: string): string {
  return PHASES.findLast(([pattern]) => pattern.test(log))?.[1] ?? 'starting'
}

/** Waits until every service is healthy, saying what each is doing. The first failure ends the wait. */
export async function untilHealthy(
  api: Docker,
  services: Service[],
  onReady: (service: Service, waiting: Service[]) => Promise<void>,
): Promise<void> {
  const said = new Set<string>()
  const say = (line: string): void => {
    if (!said.has(line)) progress(line)
    said.add(line)
  }
  let waiting = services
  while (waiting.length > 0) {
    const now = await Promise.all(waiting.map(({ id }) => inspectService(api, id)))
    for (const service of now) {
      if (hasFailed(service)) throw await failureOf(api, service)
      if (service.state === 'healthy') say(`${service.name}: ready`)
      else if (service.name === MODEL_SERVICE) (await modelProgress(api, service)).forEach(say)
    }
    waiting = now.filter((service) => service.state !== 'healthy')
    for (const service of now.filter(({ state }) => state === 'healthy')) await onReady(service, waiting)
    if (waiting.length > 0) await interruptible(sleep(500))
  }
}

/** Docker calls a service "starting" for its whole start period, even one that has said it will not start. */
export function hasFailed({ state, healthNote }: Service): boolean {
  return state === 'stopped' || state === 'unhealthy' || healthNote.startsWith('failed: ')
}

export async function failureOf(api: Docker, service: Service): Promise<Error> {
  const log = await serviceLog(api, service, 400)
  const state =
    service.state === 'stopped'
      ? service.error || `it exited with status ${service.exitCode}`
      : `its health check fails${service.healthNote && `: ${service.healthNote}`}`
  return serviceFailure(service.name, service.outOfMemory ? `${log}\nkilled: out of memory` : log, state)
}

/** Neither server reports its download without a terminal, so the container's traffic stands in for that. */
async function modelProgress(api: Docker, service: Service): Promise<string[]> {
  const stats = await api.getContainer(service.id).stats({ stream: false, 'one-shot': true })
  const received = Object.values(stats.networks ?? {}).reduce((sum, network) => sum + network.rx_bytes, 0)
  const gigabytes = (Math.floor(received / DOWNLOAD_STEP) * DOWNLOAD_STEP) / 1e9
  const phase = `${service.name}: ${phaseOf(await serviceLog(api, service, 200))}`
  return gigabytes > 0 ? [phase, `${service.name}: downloading, ${gigabytes.toFixed(1)} GB so far`] : [phase]
}
