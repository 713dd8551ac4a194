import { syncBuiltinESMExports } from 'node:module'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-user-approval'
import type { Act, Testimony, WitnessMethods, WitnessOptions } from '../../protocol/witness.ts'
import { stackOf } from '../internals/fibers.ts'
import { intercept, withService } from '../internals/intercept.ts'
import { pluginsCall, watchFor } from './callers.ts'
import { watchFiles } from './files.ts'
import { watchHooks } from './hooks.ts'
import { shiftClock, takeAssemblies, watchPrompts } from './prompts.ts'
import { hold, leftovers, watchResources } from './resources.ts'
import { watchTimers } from './timers.ts'

const testimony: Testimony = { hooks: [], registered: [], appended: [], written: [], read: [], routes: [], errors: [] }
let refused: string[] = []

export const witnessMethods: WitnessMethods = {
  testimony: () => testimony,
  beginTurn() {
    takeAssemblies()
    for (const hook of testimony.hooks) Object.assign(hook, { lapse: undefined, hasChanged: false })
  },
  takeAssemblies,
  shiftClock,
  leftovers,
  refuseTools: (names) => void (refused = names),
}

/** Starts watching one plugin. Call before any row has started. */
export function startWitness(ctx: Context, options: WitnessOptions): void {
  if (!watchFor(options)) return
  const { root } = ctx
  let isInSession = false
  watchTimers()
  watchResources()
  watchFiles(testimony, () => isInSession)
  syncBuiltinESMExports()
  watchHooks(ctx, testimony)
  const everywhere = { global: true, prepend: true }
  withService(ctx, 'tools', (tools) => noteCalls(tools, 'register', testimony.registered))
  withService(ctx, 'systemPrompt', (prompts) => {
    for (const method of ['section', 'context', 'variable']) noteCalls(prompts, method, testimony.registered)
    watchPrompts(prompts, options.promptLagMs)
  })
  withService(ctx, 'webServer', watchRoutes)
  root.on(
    'session/created',
    (session) => {
      if (!isInSession) noteCalls(Object.getPrototypeOf(session), 'append', testimony.appended)
      isInSession = true
    },
    everywhere,
  )
  root.on('agent/error', ({ error }) => void testimony.errors.push(stackOf(error)), everywhere)
  // The user says yes to the harmless calls that check's turns make.
  root.on('approval/request', async () => 'allowed-once', everywhere)
  root.on(
    'tools/pre-execute',
    async (call, next) => (refused.includes(call.name) ? { kind: 'deny', reason: 'Not run.' } : next()),
    everywhere,
  )
}

function noteCalls(prototype: object, method: string, acts: Act[]): void {
  intercept(prototype, method, (run, args) => {
    const caller = pluginsCall()
    if (caller) acts.push({ what: String(args[0]?.name ?? args[0]), stack: caller.stack })
    return run(...args)
  })
}

/** Unlike other services, the server does not tie what it is given to the plugin's life. */
function watchRoutes(prototype: object): void {
  for (const method of ['register', 'registerUpgrade', 'registerFallback', 'tapIndex']) {
    intercept(prototype, method, (run, args) => {
      const dispose = run(...args)
      const caller = pluginsCall()
      let isLive = true
      if (caller && args[0]?.kind === 'exact') testimony.routes.push(args[0].path)
      if (caller)
        hold(args[0]?.path ? `the route ${args[0].path}` : `what it gave to webServer.${method}`, caller, () => isLive)
      return caller ? () => ((isLive = false), dispose()) : dispose
    })
  }
}
