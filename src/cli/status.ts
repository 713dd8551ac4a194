import { kindOf, lengthOf } from '../docker/stack/model-choice.ts'
import { MODEL_SERVICE, WEB_SERVICE, webUrl } from '../docker/stack/services.ts'
import { failureOf, hasFailed } from '../docker/stack/wait.ts'
import { Exit } from '../util/errors.ts'
import { printResult } from './output.ts'
import { type StackFlags, allServices, withStack } from './with-stack.ts'

export default function (flags: StackFlags): Promise<void> {
  return withStack(flags, async (stack) => {
    const { api } = stack.engine
    const found = await allServices(stack)
    const web = found.find((service) => service.name === WEB_SERVICE && service.state !== 'stopped')
    const url = web && (await webUrl(api, web))
    const services = await Promise.all(
      found.map(async (service) => {
        const { name, state, port, exitCode } = service
        const isTrouble = hasFailed(service) && !(state === 'stopped' && exitCode === 0)
        const model =
          name === MODEL_SERVICE ? `${kindOf(service).toUpperCase()}, ${lengthOf(service)} tokens` : undefined
        return { name, state, port, model, trouble: isTrouble ? (await failureOf(api, service)).message : undefined }
      }),
    )
    const ok = web !== undefined && services.every((service) => service.state === 'healthy')
    printResult(flags, { ok, project: stack.project, url, services }, [
      ...services.map(({ name, state, port, model = '' }) => {
        return `${name.padEnd(10)}${state.padEnd(11)}${(port ? `127.0.0.1:${port}` : '').padEnd(17)}${model}`.trimEnd()
      }),
      ...services.map((service) => service.trouble),
      url ? `Open ${url}` : !web && `No Web UI is running for ${stack.pluginDir}. Start it with "dsh-dev up".`,
    ])
    if (!ok) process.exitCode = Exit.failed
  })
}
