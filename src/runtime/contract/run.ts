import type { Host } from '../../host/host.ts'
import type { ChatRequest } from '../../model/chat.ts'
import { callOnRequest, serveScript } from '../../model/scripted.ts'
import { resolveSettings } from '../../project/settings.ts'
import { codeOf, messageOf } from '../../util/errors.ts'
import { tempFolder } from '../../util/temp-folder.ts'
import { interruptible } from '../../util/interrupt.ts'
import { TIMED_OUT, within } from '../../util/timeout.ts'
import { BOOT_FAILED } from '../readiness.ts'
import { type Throwaway, type ThrowawayOptions, startThrowaway } from '../throwaway.ts'
import { ALL_FEATURES, FIRST_WORD, type Feature, type Fixture, clauseOf } from './clauses.ts'
import { writeSample } from './sample.ts'

/** For each feature that was tried: why the host fails it, or null. */
export type Verdicts = Partial<Record<Feature, string | null>>

const CLAUSE_MS = 90_000

/** Holds a host to those clauses of the contract, with a plugin and a model of our own. */
export async function runContract(host: Host, features: Feature[]): Promise<Verdicts> {
  using folder = tempFolder()
  const plugin = writeSample(folder.path, FIRST_WORD)
  const requests: ChatRequest[] = []
  await using model = await serveScript((request) => {
    requests.push(request)
    return callOnRequest(request)
  })
  const options: ThrowawayOptions = {
    host,
    settings: resolveSettings(plugin.dir),
    plugins: [plugin],
    bundles: [plugin],
    modelUrl: model.baseUrl,
  }
  await using cleanUp = new AsyncDisposableStack()
  let runtime: Throwaway | undefined
  let whyNoRuntime = ''
  try {
    if (features.some((feature) => feature !== 'scriptedTurn')) runtime = cleanUp.use(await startThrowaway(options))
  } catch (error) {
    if (codeOf(error) !== BOOT_FAILED) throw error
    whyNoRuntime = `with dsh-dev's probe and none of your plugins in it, ${messageOf(error)}`
  }
  const fixture: Fixture = {
    options,
    plugin,
    requests,
    get runtime() {
      if (!runtime) throw new Error(whyNoRuntime)
      return runtime
    },
  }
  const verdicts: Verdicts = {}
  for (const feature of ALL_FEATURES.filter((known) => features.includes(known))) {
    try {
      const outcome = await interruptible(within(CLAUSE_MS, clauseOf(feature).run(fixture)))
      verdicts[feature] = outcome === TIMED_OUT ? `it had not answered after ${CLAUSE_MS / 1000} s` : null
    } catch (error) {
      if (['INTERRUPTED', 'NO_BROWSER', 'NETWORK_UNSTEADY'].includes(codeOf(error) ?? '')) throw error
      verdicts[feature] = messageOf(error).split('\n')[0] ?? ''
    }
  }
  return verdicts
}
