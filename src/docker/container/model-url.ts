import { LISTEN_FOR_CONTAINERS, refuseLoopbackInContainer, seenFromDockerHost } from '../../model/docker-host.ts'
import { listModels } from '../../model/endpoint.ts'
import type { ModelSettings } from '../../model/settings.ts'
import { progress } from '../../report/terminal.ts'
import { inContainer, variable } from '../../util/variables.ts'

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
