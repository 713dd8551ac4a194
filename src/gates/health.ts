// The one verdict on a host that has started, for every command. `check` judges each of its boots by the same rules.
import { HOOKS, type HookName, type MissingHook } from '../host/protocol/hooks.ts'
import type { LogLine } from '../host/protocol/observation.ts'
import type { Finding } from '../report/finding.ts'
import { progress } from '../report/terminal.ts'
import type { Evidence } from '../rules/evidence.ts'
import { type Gap, judge } from '../rules/judge.ts'
import { notActive } from '../rules/running/boot/not-active.ts'
import { swallowedError } from '../rules/running/boot/swallowed-error.ts'
import { unknownConfigKey } from '../rules/running/boot/unknown-config-key.ts'
import { errorsIn } from '../runtime/health.ts'
import type { Runtime } from '../runtime/runtime.ts'
import { failed } from '../util/errors.ts'

/** The evidence that would be wrong without a hook, and not only short of a name or a line. */
export const EVIDENCE_OF_HOOKS: Partial<Record<HookName, (keyof Evidence)[]>> = {
  'systemPrompt.assemble': ['promptComparisons'],
  'webServer.register': ['leftovers', 'pages'],
  'events.register': ['turns', 'leftovers'],
  'node.timers': ['leftovers'],
  'node.resources': ['leftovers'],
  'node.fs': ['files'],
}

export function gapsOf(missingHooks: MissingHook[]): Gap[] {
  return missingHooks.map(({ name, reason }) => ({
    keys: EVIDENCE_OF_HOOKS[name] ?? [],
    reason: `On this host, dsh-dev cannot see ${HOOKS[name]}: ${reason}.`,
  }))
}

/** All that is not well with a host. */
export async function verdictOn(runtime: Runtime): Promise<Finding[]> {
  const ofRows = await verdictOnRows(runtime)
  await runtime.readObservations()
  return [...ofRows, ...verdictOnLogs(runtime.errorLogs)]
}

/** For a command that shows or judges what is logged as it goes on. */
export async function verdictOnRows(runtime: Runtime): Promise<Finding[]> {
  const { missingHooks, ...health } = await runtime.health()
  const boots = [{ occasion: 'start' as const, ...health }]
  return judge([notActive, unknownConfigKey], { boots }, gapsOf(missingHooks)).filter(({ status }) => status !== 'ok')
}

export function verdictOnLogs(logs: LogLine[]): Finding[] {
  const loggedErrors = errorsIn(logs).map((error) => ({ ...error, occasion: 'start' as const }))
  return judge([swallowedError], { loggedErrors }).filter(({ status }) => status !== 'ok')
}

/** Throws unless all rows are active and their config fits. Returns the rest of the verdict, which stops no command. */
export async function refuseUnhealthy(runtime: Runtime): Promise<Finding[]> {
  const verdict = await verdictOn(runtime)
  const fault = verdict.find(({ status, code }) => status === 'fail' && code !== swallowedError.code)
  if (!fault) return verdict
  const { code = '', detail, fix = '', file, line = 1 } = fault
  throw failed(code, detail, fix, file ? { file, line } : undefined)
}

export function warnOf(verdict: Finding[]): void {
  for (const { detail } of verdict) progress(`warn ${detail}`)
}
