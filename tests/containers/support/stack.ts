import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { ANY_HOST, ROOT, freePort, newMachine } from '../../support/machine.ts'

/** A machine with Docker, whose stacks have names and ports of their own and are removed afterwards. */
export async function dockerMachine(extraEnv = {}) {
  const stack = `dsh-test-${randomBytes(3).toString('hex')}`
  const machine = newMachine({
    DOCKER_CONFIG: join(homedir(), '.docker'),
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('DOCKER_'))),
    DSH_STACK: stack,
    DSH_PORT: await freePort(),
    VLLM_PORT: await freePort(),
    VLLM_IMAGE: 'dsh-dev-stand-in',
    LLAMA_IMAGE: 'dsh-dev-stand-in',
    LLM_BASE_URL: undefined,
    ...extraEnv,
  })
  const docker = (...args) => execFileSync('docker', args, { env: machine.env, encoding: 'utf8' }).trim()
  onTestFinished(() => {
    for (const [kind, list, force] of [
      ['container', ['-a'], ['-f']],
      ['volume', [], []],
      ['network', [], []],
    ]) {
      const ids = docker(kind, 'ls', '-q', ...list, '--filter', `name=${stack}`)
        .split('\n')
        .filter(Boolean)
      if (ids.length > 0) docker(kind, 'rm', ...force, ...ids)
    }
  })
  const tryCompose = (args, options = {}) => machine.run(['docker', 'compose', ...args], { cwd: ROOT, ...options })
  const compose = async (args, options) => {
    const result = await tryCompose(args, options)
    if (result.status !== 0)
      throw new Error(
        `docker compose ${args.join(' ')}:\n${result.output}\n${(await tryCompose(['logs'], options)).output}`,
      )
    return result.stdout
  }
  const webUrl = async (options) =>
    [...(await compose(['logs', 'dsh-web'], options)).matchAll(/http:\S+token=\w+/g)].at(-1)[0]
  return { ...machine, stack, docker, compose, tryCompose, webUrl }
}

export const ON_CPU = ['-f', 'compose.yml', '-f', 'compose.cpu.yml']

/** A plugin's files for `ANY_HOST`: a container is not given the variable. */
export function onAnyHost(moreSettings = '') {
  const { DSH_HOST_VERSION: version } = ANY_HOST
  return { 'dsh-dev.yml': `version: 1\n${version ? `hostVersion: ${version}\n` : ''}${moreSettings}` }
}
