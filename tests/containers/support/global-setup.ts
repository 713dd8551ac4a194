import { execFileSync } from 'node:child_process'
import { join } from 'node:path'

const docker = (...args) => execFileSync('docker', args, { encoding: 'utf8' }).trim()

/** Makes the image that stands in for vLLM and llama.cpp. The platform's own images must be built. */
export default function () {
  const container = docker('create', 'dsh-dev-web')
  try {
    docker('cp', `${join(import.meta.dirname, 'stand-in')}/.`, `${container}:/usr/local/bin`)
    const changes = ['ENTRYPOINT ["node", "/usr/local/bin/model.mjs"]', 'CMD []', 'USER root'].flatMap((change) => [
      '--change',
      change,
    ])
    docker('commit', ...changes, container, 'dsh-dev-stand-in')
  } finally {
    docker('rm', container)
  }
  return () => void docker('image', 'rm', 'dsh-dev-stand-in')
}
