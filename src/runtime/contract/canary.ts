// A plugin that does each thing that the observer's private hooks are there to see.
import { join } from 'node:path'
import type { Leftover } from '../../host/protocol/audit.ts'
import { HOOKS, type HookName } from '../../host/protocol/hooks.ts'
import { type Observation, ofType } from '../../host/protocol/observation.ts'
import { tempFolder } from '../../util/temp-folder.ts'
import { type ThrowawayOptions, startThrowaway } from '../throwaway.ts'
import { SAMPLE, writeSample } from './sample.ts'

const CANARY = `const fs = process.getBuiltinModule('fs')
  fs.writeFileSync('canary', '')
  fs.watch('.').unref()
  setInterval(() => {}, 60_000).unref()
  ctx.inject(['webServer'], (web) => void web.webServer.register({ kind: 'exact', path: '/canary', handler() {} }))
  ctx.inject(['skills'], ({ skills }) => void skills.register({ name: 'canary', description: 'A canary.', source: 'runtime', content: 'Sing.' }))
  ctx.on('agent/pre-step', ({ agent }, next) => {
    agent.session.append('canary/step', {})
    return next()
  })`

/** Throws unless each hook is in place, and has seen what the canary does. */
export async function tryObserver(options: ThrowawayOptions): Promise<void> {
  using folder = tempFolder()
  const plugin = writeSample(folder.path, 'unused', CANARY)
  const audit = { dir: plugin.dir, modules: join(plugin.dir, 'node_modules'), otherBundles: [], promptLagMs: 0 }
  const observations: Observation[] = []
  await using runtime = await startThrowaway({
    ...options,
    plugins: [plugin],
    bundles: [plugin],
    audit,
    onObservation: (one) => observations.push(one),
  })
  const { probe, workspace } = runtime
  await runtime.health()
  await probe.runTurn({ prompt: 'Hello.', cwd: workspace })
  await probe.unload([SAMPLE])
  const leftovers = await probe.leftovers()
  await runtime.readObservations()

  const [missing] = await probe.missingHooks()
  if (missing) throw new Error(`dsh-dev cannot see ${HOOKS[missing.name]}: ${missing.reason}`)
  const [unseen] = Object.entries(sightings(observations, leftovers)).filter(([, isSeen]) => !isSeen)
  if (unseen) throw new Error(`dsh-dev does not see ${HOOKS[unseen[0] as HookName]}`)
}

function sightings(observations: Observation[], leftovers: Leftover[]): Partial<Record<HookName, boolean>> {
  const has = (type: Observation['type']): boolean => observations.some((one) => one.type === type)
  const hasRegistered = (kind: string): boolean => ofType(observations, 'registered').some((one) => one.kind === kind)
  const isLeft = (what: string): boolean => leftovers.some((one) => one.what === what)
  return {
    'tools.register': hasRegistered('tool'),
    'systemPrompt.section': hasRegistered('section'),
    'systemPrompt.assemble': has('prompt'),
    'skills.register': hasRegistered('skill'),
    'webServer.register': isLeft('the route /canary'),
    'events.register': has('listener-ran'),
    'session.append': has('appended'),
    'node.timers': isLeft('a timer'),
    'node.resources': isLeft('a file watcher'),
    'node.fs': has('file'),
  }
}
