/** The private parts of DSH, Cordis and Node that dsh-dev hooks into, each with what it is blind to without it. */
export const HOOKS = {
  'tools.register': 'who registers each tool',
  'systemPrompt.section': 'who registers each part of the prompt',
  'systemPrompt.assemble': 'the prompt as it is put together',
  'skills.register': 'who registers each skill',
  'webServer.register': 'the routes of a plugin',
  'events.register': 'the listeners of a plugin',
  'session.append': 'the events that a plugin adds to a session',
  'approval.request': 'approvals that are asked outside a turn',
  'userQuestions.ask': 'questions that no page can answer',
  'clientModules.flush': 'when browser code is bundled',
  'fiber.config': 'the secrets in the config of each row',
  'node.timers': 'the timers of a plugin',
  'node.resources': 'the watchers, threads and process listeners of a plugin',
  'node.fs': 'the files that a plugin uses',
  'node.stderr': 'the end of what a host prints as it dies',
} as const

export type HookName = keyof typeof HOOKS

export interface MissingHook {
  name: HookName
  reason: string
}
