import type { ModelSettings } from '../model/settings.ts'
import { progress } from '../report/terminal.ts'
import { badInput } from '../util/errors.ts'
import { variable } from '../util/variables.ts'
import { DEFAULT_MODELS, type ModelKind, isExternal, kindOf, lengthOf, modelIdOf } from './model-choice.ts'
import type { Service } from './services.ts'
import { type Stack, modelService, modelUsers, removeService } from './stack.ts'

export interface ModelChange {
  what: string
  /** The user has set it. Otherwise it is only the default that differs. */
  isAsked: boolean
}

/** How the server that is running differs from the one that these settings would start. */
export function modelChanges(service: Service, model: ModelSettings, wanted: ModelKind | undefined): ModelChange[] {
  const kind = kindOf(service)
  if (wanted && wanted !== kind) return [{ what: `it is on the ${kind.toUpperCase()}`, isAsked: true }]
  const { id, idVariable, imageVariable } = DEFAULT_MODELS[kind]
  const flag = (name: string): string | undefined =>
    service.args.find((arg) => arg.startsWith(`--${name}=`))?.split('=')[1]
  const asRunning: Record<string, string | undefined> = {
    [imageVariable]: service.image,
    VLLM_MAX_MODEL_LEN: lengthOf(service) ?? 'auto',
    VLLM_GPU_MEM: flag('gpu-memory-utilization'),
    VLLM_TP_SIZE: flag('tensor-parallel-size'),
  }
  const differing = Object.entries(asRunning).filter(([name, value]) => {
    const asked = variable(name)
    return value !== undefined && asked !== undefined && asked !== value && Number(asked) !== Number(value)
  })
  const names = service.args.flatMap((arg) => arg.split(','))
  const isOtherModel = modelIdOf(service) !== (variable(idVariable) ?? id)
  return [
    ...(isOtherModel ? [{ what: `it serves ${modelIdOf(service)}`, isAsked: variable(idVariable) !== undefined }] : []),
    ...[model.name, model.systemone]
      .filter((name) => !names.includes(name))
      .map((name) => ({ what: `it has no model called ${name}`, isAsked: true })),
    ...differing.map(([name, value]) => ({ what: `its ${name} is ${value}`, isAsked: true })),
  ]
}

/** The running server, if it can stay. One that differs from the settings is removed, unless other stacks use it. */
export async function settleRunningModel(
  { engine, project }: Stack,
  model: ModelSettings,
  wanted: ModelKind | undefined,
): Promise<Service | undefined> {
  const service = await modelService(engine)
  if (!service || isExternal(model)) return undefined
  if (service.state !== 'stopped') {
    const users = await modelUsers(engine, project)
    const changes = modelChanges(service, model, wanted).filter(({ isAsked }) => isAsked || users.length === 0)
    const how = changes.map(({ what }) => what).join(', and ')
    if (changes.length === 0) return service
    if (users.length > 0 && !wanted) {
      throw badInput(
        'MODEL_IN_USE',
        `The model server is not the one asked for: ${how}. It is in use by ${users.join(', ')}.`,
        `Take those down, or pass --model ${kindOf(service)} to replace it under them.`,
      )
    }
    progress(`Replacing the model server: ${how}.`)
  }
  await removeService(engine, service)
  return undefined
}
