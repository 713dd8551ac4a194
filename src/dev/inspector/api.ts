// What the page asks for. Each answer is small, however long the sessions are.
import { type TurnToolCall, summarizeTurn } from '../../connector/turn.ts'
import { callHost } from '../../host/web-ui/requests.ts'
import type { SessionEvent, Tool } from '../../host/protocol/probe.ts'
import type { RequestPart, RowState, ToolRun } from '../../host/protocol/trace.ts'
import { type Span, spansOf } from '../../report/difference.ts'
import { redactor } from '../../report/redactor.ts'
import type { Runtime } from '../../runtime/runtime.ts'
import {
  type Step,
  type TracedTurn,
  breaksCache,
  cacheBreakOf,
  eventsByStep,
  partsOf,
  promptOf,
} from '../server/trace.ts'
import { type LogEntry, type Status, DevApi } from '../server/dev-api.ts'
import { badInput, failed } from '../../util/errors.ts'
import { estimateTokens } from '../../view/size.ts'
import { runsOf, turnsUpTo } from './recording.ts'

export interface TurnSummary {
  number: number
  session: string
  time: number
  prompt: string
  steps: number
  breaks: number
  state: 'running' | 'completed' | 'failed'
}

export interface StepView {
  index: number
  /** From the request to the end of the reply. */
  ms: number | undefined
  reply: string
  /** The part at which the request first differs from the one before, if that is not at its end. */
  cacheBreak: { name: string; source: string; spans: Span[] } | undefined
  calls: (TurnToolCall & { ms: number | undefined })[]
}

export interface RequestView {
  model: string
  tokens: number
  window: number
  parts: (Omit<RequestPart, 'text'> & { tokens: number; isNew: boolean })[]
}

const PAGE = 50

function summaryOf(turn: TracedTurn): TurnSummary {
  const { number, sessionId, events, steps } = turn
  return {
    number,
    session: sessionId,
    time: events[0]?.time ?? 0,
    prompt: promptOf(turn).slice(0, 200),
    steps: steps.length,
    breaks: steps.filter(breaksCache).length,
    state: stateOf(turn),
  }
}

function stateOf({ events }: TracedTurn): TurnSummary['state'] {
  if (events.at(-1)?.type !== 'turn/end') return 'running'
  return summarizeTurn(events.slice(-1)).failure ? 'failed' : 'completed'
}

function stepView(step: Step, events: SessionEvent[], index: number): StepView {
  const { reply, toolCalls } = summarizeTurn(events)
  const calls = events.filter(({ type }) => type === 'tool/call')
  const results = events.filter(({ type }) => type === 'tool/result')
  const msOf = (call: SessionEvent | undefined): number | undefined => {
    const result = results.find(({ data }) => JSON.stringify(data).includes(JSON.stringify(call?.data.callId)))
    return call && result && result.time - call.time
  }
  const broken = cacheBreakOf(step)
  const { name = '', source = '' } = broken?.is ?? broken?.was ?? {}
  return {
    index,
    ms: events[0] && events[0].time - step.time,
    reply,
    cacheBreak: broken && {
      name,
      source,
      spans: spansOf({ path: '', before: broken.was?.text ?? '', after: broken.is?.text ?? '' }),
    },
    calls: toolCalls.map((call, at) => ({ ...call, ms: msOf(calls[at]) })),
  }
}

export interface InspectorApi {
  status(): Status & { webUi: string | undefined }
  drift(): Promise<string>
  rows(): Promise<RowState[]>
  tools(): Promise<(Tool & { source: string })[]>
  call(tool: string, args: unknown, approve: boolean): ReturnType<DevApi['call']>
  logs(from: string): { sources: string[]; entries: LogEntry[] }
  /** The newest first. */
  turns(skip: number): { total: number; turns: TurnSummary[] }
  turn(number: number, skip: number): TurnSummary & { failure: string | undefined; shown: StepView[] }
  request(number: number, step: number): RequestView
  part(id: string): string
  /** The calls that saving this turn would run again. */
  reruns(number: number): ToolRun[]
  /** Refuses unless `confirmed` is the number of calls that `reruns` lists. */
  saveTest(number: number, title: string, confirmed: number): Promise<string>
}

export function inspectorApi(devApi: DevApi, webUi: () => string | undefined): InspectorApi {
  const { server } = devApi
  const { trace } = server
  const probe = (): Runtime['probe'] => {
    if (server.current) return server.current.runtime.probe
    throw failed('NOT_RUNNING', 'No host is running.', 'The overview says why.')
  }
  const turnAt = (number: number): TracedTurn => {
    const turn = trace.turns.find((one) => one.number === number)
    if (turn) return turn
    throw badInput('NO_TURN', `Turn ${number} is no longer kept.`, '')
  }
  const reruns = (number: number): ToolRun[] => runsOf(turnsUpTo(trace, turnAt(number)))
  return {
    status: () => ({ ...devApi.status(), webUi: webUi() }),
    drift: async () =>
      String(
        await callHost(server.url ?? '', '/surface-watch', 'warning').catch(() => 'The drift watcher is not running.'),
      ),
    rows: () => probe().rows(),
    tools: async () => redactor.redactDeep(await probe().allTools()),
    call: (tool, args, approve) => devApi.call(tool, args, { approve }),
    logs: (from) => ({
      sources: [...new Set(devApi.logs(undefined, Infinity).map((entry) => entry.from))].toSorted(),
      entries: devApi.logs(from, 500),
    }),
    turns: (skip) => ({
      total: trace.turns.length,
      turns: trace.turns
        .toReversed()
        .slice(skip, skip + PAGE)
        .map(summaryOf),
    }),
    turn(number, skip) {
      const turn = turnAt(number)
      const summary = summaryOf(turn)
      const events = eventsByStep(turn)
      const shown = turn.steps
        .slice(skip, skip + PAGE)
        .map((step, at) => stepView(step, events[skip + at] ?? [], skip + at))
      return {
        ...summary,
        failure: summary.state === 'failed' ? summarizeTurn(turn.events.slice(-1)).failure?.message : undefined,
        shown,
      }
    },
    request(number, index) {
      const step = turnAt(number).steps[index] as Step
      const earlier = new Set(step.earlier && partsOf(step.earlier))
      const parts = partsOf(step).map((part) => {
        const { text, ...rest } = part
        return {
          ...rest,
          tokens: estimateTokens(part.kind === 'tool' ? text.replace(/\n */g, '') : text),
          isNew: earlier.size > 0 && !earlier.has(part),
        }
      })
      const window = server.current?.model.contextWindow ?? 0
      return { model: step.model, window, parts, tokens: parts.reduce((sum, { tokens }) => sum + tokens, 0) }
    },
    part: (id) => trace.part(id)?.text ?? '',
    reruns,
    async saveTest(number, title, confirmed = 0) {
      if (confirmed !== reruns(number).length)
        throw badInput('NOT_CONFIRMED', 'Saving this turn runs its tools again.', 'Confirm that first.')
      return (await import('./save-test.ts')).saveTest(await devApi.running(), trace, turnAt(number), title)
    },
  }
}
