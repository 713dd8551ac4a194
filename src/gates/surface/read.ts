import type { Finding } from '../../report/finding.ts'
import type { Evidence } from '../../rules/evidence.ts'
import { presetBroken } from '../../rules/index.ts'
import { type Gap, judge } from '../../rules/judge.ts'
import { fallBackToScriptedTurn, requireFeature } from '../../runtime/contract/proof.ts'
import { takeView } from '../../runtime/take-view.ts'
import { codeOf, reportable } from '../../util/errors.ts'
import { type Surface, pathBeside, surfaceOf } from '../../view/baseline.ts'
import { runDeclaredCalls } from '../declared-calls.ts'
import { verdictOn, verdictOnLogs } from '../health.ts'
import type { SurfaceSubject } from './subject.ts'

/** What a host has shown of a subject. */
export interface Reading extends Pick<Evidence, 'calls' | 'steps'> {
  surface: Surface & { host: string }
  /** The default one first. */
  presets: string[]
  ofHost: Finding[]
  gaps: Gap[]
  /** A reading that is not whole has a baseline of its own, so that it never replaces a whole one. */
  ownBaselinePath?: string
}

/** Asks the host by the probe. Where that cannot be done, it reads the request that the model gets. */
export async function readSurface(subject: SurfaceSubject, makesCalls: boolean): Promise<Reading> {
  const { host, plugin, bundles } = subject
  try {
    await requireFeature(host, 'prompt', ...(makesCalls ? (['tools'] as const) : []))
    return await readByProbe(subject, makesCalls)
  } catch (error) {
    if (codeOf(error) !== 'FEATURE_UNSUPPORTED' || !plugin || !bundles) throw error
    const failure = reportable(error)
    await fallBackToScriptedTurn(host, failure)
    const { SDK_PRESET, viewOfRequest } = await import('./request-view.ts')
    const reason = `${failure.message} Only the first request of the sdk profile was read: no preset, no skill's text, and not the order of the prompt. A locked host shows all.`
    return {
      surface: { ...(await viewOfRequest({ ...subject, plugin, bundles })), host: host.version },
      presets: [SDK_PRESET],
      ofHost: [],
      calls: [],
      steps: [],
      gaps: [{ keys: makesCalls ? ['calls'] : [], reason }],
      ownBaselinePath: pathBeside(subject.baselinePath, `${host.version}.${SDK_PRESET}`),
    }
  }
}

async function readByProbe(subject: SurfaceSubject, makesCalls: boolean): Promise<Reading> {
  const { host, plugin, settings, start, others = [] } = subject
  await using runtime = await start()
  const verdict = await verdictOn(runtime)
  const loggedAtStart = runtime.errorLogs.length
  const request = { ignoreTools: settings.ignoreTools, ignoreSources: others.map(({ name }) => `plugin ${name}`) }
  const { view, raw } = await takeView(runtime, plugin, { ...request, inSession: true }, start)
  const withoutSessions = await takeView(runtime, plugin, { ...request, inSession: false }, start)
  const brokenPresets = raw.failures
    .filter((one) => one.isListedAsBroken)
    .map(({ id, error }) => ({ id, cause: error }))
  const ofHost = [
    ...verdict,
    ...verdictOnLogs(runtime.errorLogs.slice(loggedAtStart)),
    ...judge([presetBroken], { brokenPresets }),
  ]
  const { calls = [], steps = [] } = makesCalls ? await runDeclaredCalls(runtime, settings) : {}
  const surface = { ...surfaceOf(view, withoutSessions.view), host: host.version }
  return { surface, presets: raw.presets.map(({ id }) => id), ofHost, calls, steps, gaps: [] }
}
