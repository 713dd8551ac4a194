import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ROOT } from '../support/machine.ts'
import { copyOfHello } from '../support/plugins.ts'
import { ON_CPU, dockerMachine, onAnyHost } from './support/stack.ts'

/** The oldest that dsh-dev accepts, Debian 13's, the last to refuse a path in a name, and one that interpolates late. */
const VERSIONS = ['2.26.0', '2.26.1', '2.27.2', '2.29.0']

/** Options for a command whose `docker compose` is that version. */
async function withCompose(machine, version, env = {}) {
  const program = resolve(process.env.OLD_COMPOSE ?? '', version, 'bin/docker-compose')
  if (!existsSync(program)) throw new Error(`OLD_COMPOSE has no ${version}/bin/docker-compose. See AGENTS.md.`)
  const DOCKER_CONFIG = join(machine.dir, 'docker')
  mkdirSync(join(DOCKER_CONFIG, 'cli-plugins'), { recursive: true })
  symlinkSync(program, join(DOCKER_CONFIG, 'cli-plugins/docker-compose'))
  // The contexts stay behind in the developer's own folder.
  const DOCKER_HOST = machine.docker('context', 'inspect', '--format', '{{.Endpoints.docker.Host}}')
  const options = { env: { ...env, DOCKER_CONFIG, DOCKER_HOST, DOCKER_CONTEXT: undefined } }
  expect((await machine.compose(['version', '--short'], options)).trim()).toBe(version)
  return options
}

/** The project, then its volumes. */
function namesIn({ name, volumes = {} }) {
  return [name, ...Object.values(volumes).map((volume) => volume.name)]
}

describe.each([...VERSIONS, 'as installed'])('Compose %s', (version) => {
  const optionsFor = (machine, env) => (VERSIONS.includes(version) ? withCompose(machine, version, env) : { env })

  test('gives the projects and volumes the names that they have in 0.2.0', async () => {
    const machine = await dockerMachine()
    const { env } = await optionsFor(machine, { DSH_STACK: undefined, PLUGIN_DIR: '/home/Zoë/My plugin_2.x' })
    const project = 'dsh-dev-homezomyplugin_2x'
    const web = ['compile-cache', 'runner-keys', 'web-data', 'workspace']
    for (const cwd of [ROOT, join(ROOT, 'dev/install')]) {
      for (const [flags, more, name, volumes] of [
        [[], {}, project, web],
        [ON_CPU, {}, project, web],
        [['-f', 'compose.cpu.yml'], {}, project, []],
        [['-f', 'compose.sdk.yml'], {}, 'dsh-dev-sdk-homezomyplugin_2x', ['gateway-data', 'workspace']],
        [['-f', 'compose.vllm.yml'], {}, 'dsh-dev', ['compile-cache']],
        [['-p', 'mine'], {}, 'mine', web],
        [[], { PLUGIN_DIR: undefined }, 'dsh-dev', web],
        [[], { PLUGIN_DIR: './examples/hello', DSH_STACK: 'other' }, 'other-exampleshello', web],
      ]) {
        const config = await machine.compose([...flags, 'config', '--format', 'json'], {
          cwd,
          env: { ...env, ...more },
        })
        expect(namesIn(JSON.parse(config))).toEqual([name, ...volumes.map((volume) => `${name}_${volume}`)])
      }
    }
  })

  test('keeps the folder of the weights, and what the model server shares with the others', async () => {
    const machine = await dockerMachine()
    const options = await optionsFor(machine, {})
    const { services } = JSON.parse(await machine.compose([...ON_CPU, 'config', '--format', 'json'], options))
    const { extra_hosts, security_opt } = services['dsh-test']
    expect(services.vllm).toMatchObject({ extra_hosts, security_opt })
    expect(services.vllm.volumes[0].source).toBe(join(machine.home, `.${machine.stack}-models`))
  })

  test('reads the files that dsh-dev gives it, whatever COMPOSE_PROJECT_NAME holds', async () => {
    const machine = await dockerMachine()
    const cwd = copyOfHello()
    const { env } = await optionsFor(machine, { COMPOSE_PROJECT_NAME: '' })
    const { status, stdout, output } = await machine.cli(['compose', 'config', '--format', 'json'], { cwd, env })
    expect(status, output).toBe(0)
    const config = JSON.parse(stdout)
    expect(config.name).toMatch(new RegExp(`^${machine.stack}-my-plugin-[0-9a-f]{6}$`))
    expect(config.volumes['web-data'].name).toBe(`${config.name}_web-data`)
    expect(config.services['dsh-web'].volumes).toContainEqual(expect.objectContaining({ source: cwd }))
  })
})

test("on Debian 13's Compose, up and plain Compose open the volumes that a newer one made", async () => {
  const PLUGIN_DIR = copyOfHello(onAnyHost())
  const machine = await dockerMachine({ PLUGIN_DIR })
  const old = await withCompose(machine, '2.26.1')
  const volumes = () => machine.docker('volume', 'ls', '-q', '--filter', `name=${machine.stack}`)
  await machine.compose(['up', '-d', '--wait', 'dsh-web'])
  await machine.compose(['exec', 'dsh-web', 'sh', '-c', 'echo kept > /data/note'])
  await machine.compose(['down'])
  const before = volumes()

  const up = await machine.cli(['up', '--model', 'cpu'], old)
  expect(up.status, up.output).toBe(0)
  expect((await machine.cli(['status'], old)).status).toBe(0)
  const readNote = ['exec', 'dsh-web', 'cat', '/data/note']
  expect((await machine.cli(['compose', ...readNote], old)).stdout).toBe('kept\n')
  expect(await machine.compose(readNote, old)).toBe('kept\n')
  expect((await machine.cli(['down'], old)).status).toBe(0)
  expect(machine.docker('ps', '-aq', '--filter', `name=${machine.stack}`)).toBe('')
  expect(machine.docker('network', 'ls', '-q', '--filter', `name=${machine.stack}`)).toBe('')
  expect(volumes()).toBe(before)
})
