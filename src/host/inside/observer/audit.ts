import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-user-approval'
import type { AuditMethods, AuditOptions } from '../../protocol/audit.ts'
import { isRoot, rootOf, stackOf } from '../internals/fibers.ts'
import { wrapListeners } from '../internals/listeners.ts'
import { type CallerOf, callerFinder } from '../internals/node/callers.ts'
import { onFileAccess } from '../internals/node/file-access.ts'
import { addPromptLag, onPrompt } from '../internals/prompts.ts'
import { onRegistration } from '../internals/registrations.ts'
import { onAppend } from '../internals/sessions.ts'
import { hold, leftovers, trackNodeResources } from './leftovers.ts'
import { reportingState } from './listener-states.ts'
import { filledSections } from './sections.ts'
import { emit } from './stream.ts'

const EVERYWHERE = { global: true, prepend: true }
const CLOCK_SHIFT_MS = 3 * 60_000

let refusedTools: string[] = []

export const auditMethods: AuditMethods = {
  shiftClock: () => addPromptLag(CLOCK_SHIFT_MS),
  leftovers,
  refuseTools(names) {
    refusedTools = names
  },
}

/** Follows what one plugin does. Call before any row has started. */
export function auditPlugin(ctx: Context, options: AuditOptions): void {
  const callerOf = callerFinder(options)
  trackNodeResources(callerOf)
  auditFiles(ctx, callerOf)
  auditListeners(ctx, callerOf)
  auditRegistrations(ctx, callerOf)
  auditTurns(ctx, callerOf, options.promptLagMs)
  actAsUser(ctx)
}

function auditFiles(ctx: Context, callerOf: CallerOf): void {
  const currentFolder = `${process.cwd()}/`
  const reported = new Set<string>()
  let hasSession = false
  rootOf(ctx).on(
    'session/created',
    () => {
      hasSession = true
    },
    EVERYWHERE,
  )
  onFileAccess((path, access) => {
    const isOfInterest = access === 'write' || (hasSession && `${path}/`.startsWith(currentFolder))
    if (!isOfInterest || reported.has(access + path)) return
    const caller = callerOf()
    if (!caller || (access === 'read' && caller.isLibrary)) return
    reported.add(access + path)
    emit({ type: 'file', path, access, stack: caller.stack })
  })
}

function auditListeners(ctx: Context, callerOf: CallerOf): void {
  let count = 0
  wrapListeners(ctx, (listener, { event, caller: context, isLive }) => {
    const caller = event.startsWith('internal/') ? undefined : callerOf()
    if (!caller) return listener
    const id = count++
    emit({ type: 'listener-added', id, event, stack: caller.stack })
    hold({ what: `a listener for ${event}`, caller, isLive }, isRoot(context) ? 'lasting' : 'on a session')
    return reportingState(listener, (state) => emit({ type: 'listener-ran', id, state }))
  })
}

function auditRegistrations(ctx: Context, callerOf: CallerOf): void {
  onRegistration(ctx, ({ kind, name, method, isLive }) => {
    const caller = callerOf()
    if (!caller) return
    emit({ type: 'registered', kind, name, stack: caller.stack })
    if (kind !== 'route') return
    const what = name ? `the route ${name}` : `what it gave to webServer.${method}`
    hold({ what, caller, isLive }, 'lasting')
  })
}

function auditTurns(ctx: Context, callerOf: CallerOf, promptLagMs: number): void {
  addPromptLag(promptLagMs)
  onPrompt(ctx, (_sessionId, assembly) => {
    const tools = Object.fromEntries(assembly.tools.map((tool) => [tool.name, JSON.stringify(tool)]))
    emit({ type: 'prompt', prompt: { sections: filledSections(assembly), tools } })
  })
  onAppend(ctx, (eventType) => {
    const caller = callerOf()
    if (caller) emit({ type: 'appended', eventType, stack: caller.stack })
  })
  rootOf(ctx).on('agent/error', ({ error }) => emit({ type: 'turn-error', stack: stackOf(error) }), EVERYWHERE)
}

/** Says yes to the harmless calls that check's turns make, and no to those that only draw a card. */
function actAsUser(ctx: Context): void {
  const root = rootOf(ctx)
  root.on('approval/request', async () => 'allowed-once', EVERYWHERE)
  root.on(
    'tools/pre-execute',
    async (call, next) => (refusedTools.includes(call.name) ? { kind: 'deny', reason: 'Not run.' } : next()),
    EVERYWHERE,
  )
}
