import { run } from '../util/process.ts'
import { kindOf, lengthOf, modelIdOf } from './model-choice.ts'
import { MODEL_SERVICE, type Service, WEB_SERVICE, webUrl } from './services.ts'
import { type Stack, modelService, ownServices } from './stack.ts'
import { failureOf, hasFailed } from './wait.ts'

export interface ServiceStatus {
  name: string
  state: Service['state'] | 'missing'
  port?: number | undefined
  model?: string | undefined
  trouble?: string | undefined
}

export interface StackStatus {
  ok: boolean
  project: string
  url: string | undefined
  services: ServiceStatus[]
}

export async function allServices(stack: Stack): Promise<Service[]> {
  const model = await modelService(stack.engine)
  return [...(await ownServices(stack)), ...(model ? [model] : [])]
}

export async function statusOf(stack: Stack): Promise<StackStatus> {
  const { api } = stack.engine
  const found = await allServices(stack)
  const web = found.find((service) => service.name === WEB_SERVICE && service.state !== 'stopped')
  const services: ServiceStatus[] = await Promise.all(
    found.map(async (service) => {
      const { name, state, port, exitCode } = service
      const isTrouble = hasFailed(service) && !(state === 'stopped' && exitCode === 0)
      const model =
        name === MODEL_SERVICE
          ? `${kindOf(service).toUpperCase()}, ${lengthOf(service) ?? 'auto'} tokens, ${modelIdOf(service)}`
          : undefined
      return { name, state, port, model, trouble: isTrouble ? (await failureOf(api, service)).message : undefined }
    }),
  )
  // Asked from inside, since the model may be anyone's server.
  if (web && services.every(({ state }) => state === 'healthy')) {
    const { ok, output } = await run(['docker', 'exec', web.id, 'dsh-dev', 'container', 'model'], { timeoutMs: 30_000 })
    if (!ok) services.push({ name: 'model', state: 'missing', trouble: output.replace(/^error /, '').trim() })
  }
  const ok = web !== undefined && services.every((service) => service.state === 'healthy')
  return { ok, project: stack.project, url: web && (await webUrl(api, web)), services }
}
