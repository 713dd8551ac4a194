import { join } from 'node:path'
import { installedModel } from '../../home/installed.ts'
import { homeLayout } from '../../home/layout.ts'
import { LISTEN_FOR_CONTAINERS, refuseLoopbackInContainer, seenFromDockerHost } from '../../model/docker-host.ts'
import { listModels } from '../../model/endpoint.ts'
import { type ModelSettings, modelSettings } from '../../model/settings.ts'
import type { Project } from '../../project/project.ts'
import { progress } from '../../report/terminal.ts'
import { inContainer, variable } from '../../util/variables.ts'
import { containerPath } from './paths.ts'

/** The stack's own model server may come later, but one that the user has named should be there now. */
export async function checkModelUrl({ baseUrl, isChosenByUser }: ModelSettings): Promise<void> {
  if (inContainer()) refuseLoopbackInContainer(baseUrl)
  if (!isChosenByUser) return
  await listModels({ baseUrl, apiKey: variable('LOCAL_API_KEY') }).catch((error: Error) => {
    progress(
      `Note: From the container, ${error.message} ${baseUrl === seenFromDockerHost(baseUrl) ? '' : LISTEN_FOR_CONTAINERS}`,
    )
  })
}

/** The stack's model server may start later, with a length that fits its GPU, so the host has to ask it at run time. */
export function followingServer(project: Project): Project {
  return { ...project, settings: { ...project.settings, model: { ...project.settings.model, followsServer: true } } }
}

/** For `status`: fails unless the model answers this container. */
export async function probeModel(): Promise<void> {
  const model = installedModel(homeLayout(join(containerPath('data'), 'home'))) ?? modelSettings()
  await listModels({ baseUrl: model.baseUrl, apiKey: variable('LOCAL_API_KEY') })
}
