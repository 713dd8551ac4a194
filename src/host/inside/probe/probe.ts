import { rmSync } from 'node:fs'
import { connect } from 'node:net'
import { dirname } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-llm'
import { openChannel } from '../../protocol/channel.ts'
import type { ProbeEvents, ProbeMethods } from '../../protocol/probe.ts'
import { busyUntil, isBusy, trackActivity } from './activity.ts'
import { need, openSession, presetIds, presetsInUse } from './agents.ts'
import { allowOnly } from './allowed-calls.ts'
import { answerForUser } from './approvals.ts'
import { inactiveRows, settle } from '../internals/fibers.ts'
import { missingHooks } from '../internals/hooks.ts'
import { flushOutput } from './flush-output.ts'
import { inactiveParts, listeningPorts, unknownConfigKeys } from './inspect.ts'
import { observeLogs } from '../observer/logs.ts'
import { wakePages } from '../rows/page-script.ts'
import { brokenPresets, readView } from './read-view.ts'
import { loadAgain, reload, reloadInPages, unload } from '../internals/reload.ts'
import { stopHost } from './stop.ts'
import { connectStream } from '../observer/stream.ts'
import { allTools, callTool, findTool, toolsOfPreset } from './tools.ts'
import { describeRows } from '../observer/rows.ts'
import {
  commandNames,
  endedTurn,
  lastPrompt,
  runCommand,
  runTurn,
  sessionEvents,
  subagentTurns,
  trackTurns,
} from './turn.ts'
import { addWorkspace, changeSettings, readSettings } from './web-state.ts'
import { auditMethods } from '../observer/audit.ts'

export const name = 'dsh-dev-probe'

/** Lets the dsh-dev process that started this host look inside it. */
export function apply(ctx: Context, config: { socket: string }): void {
  const methods: ProbeMethods = {
    ...auditMethods,
    missingHooks: () => missingHooks(ctx),
    loadAgain: (rowIds) => loadAgain(ctx, rowIds),
    presets: async () => ({ usable: await presetIds(ctx), broken: await brokenPresets(ctx) }),
    presetsInUse: () => presetsInUse(ctx),
    openSession: (request) => openSession(ctx, request),
    cancelTurns: () =>
      need(ctx, 'agents')
        .list()
        .forEach((agent) => agent.cancel({ kind: 'user' })),
    allowOnly: (runs) => allowOnly(ctx, runs),
    flushOutput,
    settle: () => settle(ctx),
    inactiveRows: () => inactiveRows(ctx),
    providers: () => (ctx.get('llm')?.listProviders() ?? []).map((provider) => provider.id),
    addWorkspace: (path) => addWorkspace(ctx, path),
    changeSettings: (section, values) => changeSettings(ctx, section, values),
    inactiveParts: (rowIds) => inactiveParts(ctx, rowIds),
    unknownConfigKeys: (rowIds) => unknownConfigKeys(ctx, rowIds),
    pid: () => process.pid,
    listeningPorts,
    reload: (request) => reload(ctx, request),
    reloadInPages: (...args) => reloadInPages(ctx, ...args),
    rows: () => describeRows(ctx),
    wakePages,
    allTools: () => allTools(ctx),
    unload: (rowIds) => unload(ctx, rowIds),
    tools: () => toolsOfPreset(ctx),
    findTool: (toolName, cwd) => findTool(ctx, toolName, cwd),
    callTool: (call) => busyUntil(callTool(ctx, call)),
    runTurn: (request) => runTurn(ctx, request),
    endedTurn,
    subagentTurns,
    isBusy,
    lastPrompt,
    sessionEvents: (sessionId) => sessionEvents(ctx, sessionId),
    runCommand: (...args) => busyUntil(runCommand(ctx, ...args)),
    commandNames: () => commandNames(ctx),
    readSettings: () => readSettings(ctx),
    readView: (request) => readView(ctx, request),
  }
  const socket = connect(config.socket).unref()
  const events = openChannel<ProbeEvents>(socket, methods)
  connectStream((observation) => void events.observe(observation).catch(() => {}))
  trackTurns(ctx)
  trackActivity(ctx)
  answerForUser(ctx, events)
  observeLogs(ctx)
  // Whoever started this host is gone, perhaps killed: nobody else would stop it.
  socket.on('close', () => {
    rmSync(dirname(config.socket), { recursive: true, force: true })
    stopHost()
  })
}
