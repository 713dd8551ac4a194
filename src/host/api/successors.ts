/** Names that replace each other between hosts, and are too unlike to be found by spelling. Each holds both ways. */
const PAIRS: [string, string][] = [
  ['agent/session-start', 'agent/created'],
  ['credentials/updated', 'credentials/reference-updated'],
  ['settings/updated', 'settings/document-updated'],
  ['tools/code-dispatch-log', 'tools/ptc-dispatch-log'],
  ['codeRuntime', 'ptcRuntime'],
  ['apiProxy', 'sessionController'],
  ['settingsScope', 'configForms'],
  ['agentPresets.read', 'agentPresets.readDocument'],
  ['agentPresets.standingKeyFor', 'agentPresets.acquireScope'],
  ['jobs.onJobDone', 'jobs.events'],
  ['jobs.onJobsChanged', 'jobs.events'],
  ['sessionPersistence.load', 'sessionPersistence.open'],
  ['sessionPersistence.inspect', 'sessionPersistence.open'],
  ['sessionPersistence.readFrom', 'sessionPersistence.open'],
  ['sessionPersistence.listSnapshots', 'sessionPersistence.list'],
  ['settings.register', 'settings.configure'],
  ['settings.installSection', 'settings.configure'],
  ['settings.get', 'settings.describe'],
  ['shell.run', 'shell.execute'],
  ['shell.start', 'shell.execute'],
  ['subagents.start', 'subagents.startActivation'],
  ['subagents.startContinuable', 'subagents.startActivation'],
  ['subagents.followup', 'subagents.sendMessage'],
  ['layout.openDetails', 'layout.openRightbar'],
  ['layout.closeDetails', 'layout.closeRightbar'],
  ['sessions.open', 'uiWorkspace.openSession'],
  ['workspaces.startSession', 'uiWorkspace.startSession'],
  ['workspaces.connectWorkspace', 'uiWorkspace.connectWorkspace'],
  ['workspaces.pickDirectory', 'uiWorkspace.pickDirectory'],
  ['conversation', 'main.conversation'],
  ['details', 'rightbar'],
  ['conversation.message.images', 'conversation.chat.message.images'],
  ['settings.plugin.item', 'plugins.bundle.config'],
  ['settings.plugin.item', 'plugins.row.config'],
  ['agent-presets', 'agent-preset-registry'],
  ['@deepseek-ai/dsh-agent-presets', '@deepseek-ai/dsh-agent-preset-registry'],
  ['@deepseek-ai/dsh-code-runtime', '@deepseek-ai/dsh-ptc-runtime'],
  ['@deepseek-ai/dsh-client-runtime', '@deepseek-ai/dsh-client-store'],
  ['@deepseek-ai/cordis-plugin-hmr', '@deepseek-ai/dsh-hmr'],
]

/** Those of `available` that are known to stand in for `name`. */
export function successorsOf(name: string, available: string[]): string[] {
  return PAIRS.filter((pair) => pair.includes(name))
    .map(([a, b]) => (a === name ? b : a))
    .filter((other) => available.includes(other))
}
