import { badInput } from '../util/errors.ts'
import { isLoopback } from './request.ts'

const DOCKER_HOST_NAME = 'host.docker.internal'

export const LISTEN_FOR_CONTAINERS =
  "On Linux the server must listen on Docker's bridge address (docker0), not only on 127.0.0.1."

/** In a container, `localhost` is the container: a model server there would only time out. */
export function refuseLoopbackInContainer(baseUrl: string): void {
  const url = new URL(baseUrl)
  if (!isLoopback(url)) return
  url.hostname = DOCKER_HOST_NAME
  throw badInput(
    'LOCALHOST_IN_CONTAINER',
    `The model URL is ${baseUrl}, but in a container that address is the container itself.`,
    `For a server on this machine, set LLM_BASE_URL=${url.href}. ${LISTEN_FOR_CONTAINERS}`,
  )
}

/** A container's model URL, as the machine that runs Docker would write it. */
export function seenFromDockerHost(baseUrl: string): string {
  return baseUrl.replace(`//${DOCKER_HOST_NAME}`, '//localhost')
}
