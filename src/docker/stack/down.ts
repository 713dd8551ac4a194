import { serviceFailure } from './diagnosis.ts'
import { MODEL_FILES, kindOf } from './model-choice.ts'
import { MODEL_SERVICE, TEST_SERVICE, WEB_SERVICE } from './services.ts'
import { type ComposeCall, type Stack, compose, modelService, ownServices, sharedName } from './stack.ts'

export interface DownOptions {
  volumes?: boolean
  keepModel?: boolean
}

export interface StackDown {
  stopped: string[]
  /** The containers for whose sake the model server stays up. */
  modelUsedBy: string[]
  removedVolumes: string[]
}

/** The model's weights are not among these: they belong to every stack. */
const OWN_VOLUMES = ['web-data', 'workspace', 'runner-keys']

export async function down(stack: Stack, options: DownOptions): Promise<StackDown> {
  const { engine, project } = stack
  const stopped = (await ownServices(stack)).map((service) => service.name)
  await stop({
    project,
    file: 'compose.yml',
    args: ['down', WEB_SERVICE, TEST_SERVICE],
    variables: { PLUGIN_DIR: stack.pluginDir },
  })

  const model = await modelService(engine)
  const neighbours = await engine.api.listContainers({ filters: { network: [sharedName()] } })
  const modelUsedBy = model
    ? neighbours.filter(({ Id }) => Id !== model.id).map(({ Names }) => Names[0]?.slice(1) ?? '')
    : []
  if (model && modelUsedBy.length === 0 && !options.keepModel) {
    await stop({ project: sharedName(), file: MODEL_FILES[kindOf(model)], args: ['down'] })
    stopped.push(MODEL_SERVICE)
  }

  const { Volumes } = await engine.api.listVolumes({ filters: { label: [`com.docker.compose.project=${project}`] } })
  const doomed = Volumes.filter(
    ({ Labels }) => options.volumes && OWN_VOLUMES.includes(Labels['com.docker.compose.volume'] ?? ''),
  )
  for (const { Name } of doomed) await engine.api.getVolume(Name).remove()
  return { stopped, modelUsedBy, removedVolumes: doomed.map(({ Name }) => Name) }
}

async function stop(call: ComposeCall): Promise<void> {
  const result = await compose(call)
  if (!result.ok) throw serviceFailure('docker compose down', result.output)
}
