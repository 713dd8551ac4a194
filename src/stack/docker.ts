import { spawn } from 'node:child_process'
import { Agent } from 'node:http'
import { Duplex } from 'node:stream'
import Docker from 'dockerode'
import { lastLines } from '../report/terminal.ts'
import { machineLacks } from '../util/errors.ts'
import { findOnPath, run } from '../util/process.ts'
import semver from '../vendor/semver.ts'

/** `host-gateway` came with these engines, and this is the oldest Compose that the tests run. */
const OLDEST = { Docker: '20.10.0', Podman: '4.7.0', Compose: '2.26.0' }

export interface Engine extends Disposable {
  api: Docker
  /** By the program's name: the engine, then Compose. */
  versions: Partial<Record<keyof typeof OLDEST, string>>
}

/** Reaches the engine through the Docker CLI's own tunnel: the context, TLS and SSH are then the same as Compose's. */
class TunnelAgent extends Agent {
  override createConnection(): Duplex {
    const tunnel = spawn('docker', ['system', 'dial-stdio'], { stdio: ['pipe', 'pipe', 'ignore'], detached: true })
    // @ts-expect-error -- Node documents a pair of its own streams, but its types allow only a pair of web streams
    const socket = Duplex.from({ readable: tunnel.stdout, writable: tunnel.stdin })
    socket.on('close', () => tunnel.kill('SIGKILL')).on('error', () => {})
    const ignored = (): Duplex => socket
    return Object.assign(socket, {
      setKeepAlive: ignored,
      setNoDelay: ignored,
      setTimeout: ignored,
      ref: ignored,
      unref: ignored,
    })
  }
}

export async function connectDocker(): Promise<Engine> {
  if (findOnPath('docker').length === 0) {
    throw machineLacks(
      'NO_DOCKER',
      'There is no docker on PATH.',
      'Install Docker with its Compose plugin, or use "dsh-dev dev", which needs neither.',
    )
  }
  const [engine, compose] = await Promise.all([
    run(['docker', 'version', '--format', '{{json .Server}}'], { timeoutMs: 20_000 }),
    run(['docker', 'compose', 'version', '--short'], { timeoutMs: 20_000 }),
  ])
  if (!engine.ok) {
    const nextStep = /permission denied/i.test(engine.output)
      ? 'Add your user to the docker group, then log in again.'
      : 'Start Docker, or correct the Docker context or DOCKER_HOST.'
    throw machineLacks('NO_DOCKER', `The Docker engine does not answer: ${lastLines(engine.output, 1)}`, nextStep)
  }
  if (!compose.ok) throw machineLacks('NO_COMPOSE', 'Docker has no Compose plugin.', 'Install docker-compose-plugin.')
  const server = JSON.parse(engine.stdout) as { Version: string }
  const versions = {
    [/"Podman Engine"/.test(engine.stdout) ? 'Podman' : 'Docker']: server.Version,
    Compose: compose.stdout.trim(),
  }
  for (const [name, found] of Object.entries(versions)) {
    const version = semver.coerce(found, { loose: true })
    const oldest = OLDEST[name as keyof typeof OLDEST]
    if (version && semver.lt(version, oldest))
      throw machineLacks('OLD_DOCKER', `${name} is at ${found}.`, `Update it to ${oldest} or newer.`)
  }
  const agent = new TunnelAgent({ keepAlive: true })
  const api = new Docker({ protocol: 'http', host: 'docker', port: 80, agent } as Docker.DockerOptions)
  return { api, versions, [Symbol.dispose]: () => agent.destroy() }
}
