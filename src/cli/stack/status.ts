import { existsSync } from 'node:fs'
import { connectDocker } from '../../stack/docker.ts'
import { TEST_SERVICE, WEB_SERVICE } from '../../stack/services.ts'
import { allStacks, ownServices } from '../../stack/stack.ts'
import { statusOf } from '../../stack/status.ts'
import { Exit } from '../../util/errors.ts'
import { type OutputFlags, printResult } from '../output.ts'
import { type StackFlags, withStack } from './with-stack.ts'

export default function (flags: StackFlags & { all?: boolean }): Promise<void> {
  if (flags.all) return listStacks(flags)
  return withStack(flags, async (stack) => {
    const status = await statusOf(stack)
    const { ok, services, url } = status
    const hasWeb = services.some(({ name, state }) => name === WEB_SERVICE && state !== 'stopped')
    printResult(flags, status, [
      ...services.map(({ name, state, port, model = '' }) => {
        return `${name.padEnd(10)}${state.padEnd(11)}${(port ? `127.0.0.1:${port}` : '').padEnd(17)}${model}`.trimEnd()
      }),
      ...services.map((service) => service.trouble),
      url ? `Open ${url}` : !hasWeb && `No Web UI is running for ${stack.pluginDir}. Start it with "dsh-dev up".`,
    ])
    if (!ok) process.exitCode = Exit.failed
  })
}

async function listStacks(flags: OutputFlags): Promise<void> {
  using engine = await connectDocker()
  const stacks = await Promise.all(
    (await allStacks(engine)).map(async (stack) => {
      const main = (await ownServices(stack)).find(({ name }) => name !== TEST_SERVICE)
      const { project: name, pluginDir = null } = stack
      return {
        name,
        state: main?.state ?? 'down',
        port: main?.port,
        pluginDir,
        isOrphan: pluginDir !== null && !existsSync(pluginDir),
      }
    }),
  )
  const width = Math.max(...stacks.map(({ name }) => name.length)) + 2
  printResult(flags, { ok: true, stacks }, [
    ...stacks.map(({ name, state, port = '', pluginDir, isOrphan }) =>
      `${name.padEnd(width)}${state.padEnd(11)}${String(port).padEnd(7)}${pluginDir ?? ''}${isOrphan ? ' (gone)' : ''}`.trimEnd(),
    ),
    stacks.length === 0 && 'There is no stack on this engine.',
  ])
}
