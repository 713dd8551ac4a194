import { badInput } from '../util/errors.ts'
import { variable } from '../util/variables.ts'
import { ignoreStatus } from './services.ts'
import { type Stack, modelService, modelUsers, ownServices, removeService, sharedName } from './stack.ts'
import { deleteWeights, weightsFolder } from './weights.ts'

export interface DownOptions {
  volumes?: boolean
  weights?: boolean
  keepModel?: boolean
}

export interface StackDown {
  stopped: string[]
  /** The containers for whose sake the model server stays up. */
  modelUsedBy: string[]
  removedVolumes: string[]
  removedWeights: string[]
}

/** By name, because a project from release 0.1 also has the volume with the shared weights. */
const OWN_VOLUMES = ['web-data', 'gateway-data', 'workspace', 'runner-keys']

/** Uses the engine's API and no Compose file, because the plugin's folder may be gone. */
export async function down(stack: Stack, options: DownOptions): Promise<StackDown> {
  const { engine, project } = stack
  const [model, users] = await Promise.all([modelService(engine), modelUsers(engine, project)])
  const modelUsedBy = model ? users : []
  const modelStays = model !== undefined && (users.length > 0 || options.keepModel === true)
  if (options.weights && modelStays)
    throw badInput(
      'WEIGHTS_IN_USE',
      'The model server stays up, and is using the weights.',
      'Take the other stacks down first, and leave out --keep-model.',
    )
  if (options.weights && variable('MODEL_DIR'))
    throw badInput(
      'WEIGHTS_NOT_OURS',
      `MODEL_DIR is ${weightsFolder()}, which other programs may use too.`,
      'Delete what you mean to yourself.',
    )

  const leaving = [...(await ownServices(stack)), ...(model && !modelStays ? [model] : [])]
  await Promise.all(leaving.map((service) => removeService(engine, service)))
  for (const network of [`${project}_own`, ...(modelStays || users.length > 0 ? [] : [sharedName()])])
    await engine.api
      .getNetwork(network)
      .remove()
      .catch(ignoreStatus(403, 404, 409, 500))

  const { Volumes } = await engine.api.listVolumes({ filters: { label: [`com.docker.compose.project=${project}`] } })
  const toDelete = (Volumes ?? []).filter(
    ({ Labels }) => options.volumes && OWN_VOLUMES.includes(Labels['com.docker.compose.volume'] ?? ''),
  )
  for (const { Name } of toDelete) await engine.api.getVolume(Name).remove()
  return {
    stopped: leaving.map(({ name }) => name),
    modelUsedBy,
    removedVolumes: toDelete.map(({ Name }) => Name),
    removedWeights: options.weights ? await deleteWeights(engine) : [],
  }
}
