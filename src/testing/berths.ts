import { availableParallelism } from 'node:os'
import { serveModel } from '../model/server.ts'
import { bootAhead, keyOfHost } from '../runtime/ahead.ts'
import { type Throwaway, type ThrowawayOptions, startThrowaway } from '../runtime/throwaway.ts'
import { TestModel } from './test-model.ts'

/** A model server, and perhaps a host that is already booting towards it. */
export interface Berth extends AsyncDisposable {
  modelUrl: string
  start(model: TestModel): Promise<Throwaway>
}

interface Prepared extends AsyncDisposable {
  key: string
  for(options: ThrowawayOptions): Berth
}

const waiting: Prepared[] = []

async function prepare(options: ThrowawayOptions, isAhead: boolean): Promise<Prepared> {
  let [model, runtime]: [TestModel?, Throwaway?] = []
  const server = await serveModel({
    chat: (body, response) => model?.answer(body, response),
    modelNames: () => [],
    onRefused: (message) => model?.faults.push(message),
  })
  const modelUrl = server.baseUrl
  const spare = isAhead ? bootAhead({ ...options, modelUrl }) : undefined
  const dispose = async (): Promise<void> => {
    await spare?.[Symbol.asyncDispose]()
    await runtime?.[Symbol.asyncDispose]()
    await server[Symbol.asyncDispose]()
  }
  const start = async (wanted: ThrowawayOptions, given: TestModel): Promise<Throwaway> => {
    model = given
    return (runtime = (await spare?.take(wanted)) ?? (await startThrowaway({ ...wanted, modelUrl })))
  }
  return {
    key: keyOfHost(options),
    for: (wanted) => ({ modelUrl, start: (given) => start(wanted, given), [Symbol.asyncDispose]: dispose }),
    [Symbol.asyncDispose]: dispose,
  }
}

/** This test's berth. The next tests' hosts start booting now. */
export async function takeBerth(options: ThrowawayOptions, testsToCome: number): Promise<Berth> {
  if (waiting[0] && waiting[0].key !== keyOfHost(options)) await dropSpares()
  const own = waiting.shift() ?? (await prepare(options, false))
  const depth = process.env.DSH_DEV_WARM === '0' ? 0 : Math.min(testsToCome, availableParallelism(), 2)
  while (waiting.length < depth) waiting.push(await prepare(options, true))
  return own.for(options)
}

export async function dropSpares(): Promise<void> {
  await Promise.all(waiting.splice(0).map((prepared) => prepared[Symbol.asyncDispose]()))
}
