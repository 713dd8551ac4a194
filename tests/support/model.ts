import { onTestFinished } from 'vitest'
import { callOnRequest, serveScript } from '../../src/model/scripted.ts'

/** The scripted model on loopback, keeping every request that offers tools. */
export async function startModel(script = callOnRequest) {
  const requests = []
  const server = await serveScript((request) => {
    if (request.tools?.length) requests.push(request)
    return script(request)
  })
  onTestFinished(() => server[Symbol.asyncDispose]())
  const toolNames = () => requests.at(-1).tools.map((tool) => tool.function.name)
  return { baseUrl: server.baseUrl, requests, toolNames }
}
