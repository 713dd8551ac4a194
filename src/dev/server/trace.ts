import { EventEmitter } from 'node:events'
import type { SessionEvent } from '../../host/protocol/probe.ts'
import type { RequestPart, ToolRun, TracedStep } from '../../host/protocol/trace.ts'

export interface Step {
  time: number
  model: string
  /** The request before it in its session. It shares the first `kept` parts with that. */
  earlier: Step | undefined
  kept: number
  added: RequestPart[]
  count: number
}

export interface TracedTurn {
  /** From 1, over all sessions. */
  number: number
  sessionId: string
  events: SessionEvent[]
  steps: Step[]
  runs: ToolRun[]
}

const MOST_TURNS = 2000

/** The turns that the hosts of one dev server have run. Requests share their parts, so a long session stays small. */
export class Trace extends EventEmitter<{ change: [] }> {
  readonly turns: TracedTurn[] = []
  readonly #parts = new Map<string, RequestPart>()
  readonly #latest = new Map<string, { turn: TracedTurn; step?: Step | undefined }>()

  onEvent(sessionId: string, event: SessionEvent): void {
    if (event.type === 'turn/start') {
      const turn = { number: (this.turns.at(-1)?.number ?? 0) + 1, sessionId, events: [], steps: [], runs: [] }
      this.#latest.set(sessionId, { turn, step: this.#latest.get(sessionId)?.step })
      this.turns.push(turn)
      if (this.turns.length > MOST_TURNS) this.turns.shift()
    }
    this.#latest.get(sessionId)?.turn.events.push(event)
    this.emit('change')
  }

  onToolRan(sessionId: string, run: ToolRun): void {
    const turn = this.#latest.get(sessionId)?.turn
    // A call that is made by hand between turns is part of none.
    if (turn && turn.events.at(-1)?.type !== 'turn/end') turn.runs.push(run)
  }

  onStep({ sessionId, time, model, kept, added, fresh }: TracedStep): void {
    for (const part of fresh) this.#parts.set(part.id, part)
    const latest = this.#latest.get(sessionId)
    if (!latest) return
    const earlier = latest.step
    const parts = added.flatMap((id) => this.#parts.get(id) ?? [])
    // A restarted host reports every part as added, so the shared prefix is found again here.
    const before = kept === 0 && earlier ? partsOf(earlier) : []
    let same = 0
    while (same < before.length && before[same]?.id === parts[same]?.id) same++
    latest.step = { time, model, earlier, kept: kept + same, added: parts.slice(same), count: kept + parts.length }
    latest.turn.steps.push(latest.step)
    this.emit('change')
  }

  part(id: string): RequestPart | undefined {
    return this.#parts.get(id)
  }
}

/** All parts of a step's request, gathered from it and the steps before it. */
export function partsOf(step: Step): RequestPart[] {
  const pieces: RequestPart[][] = []
  let current: Step | undefined = step
  let missing = step.count
  while (current && missing > 0) {
    if (missing > current.kept) {
      pieces.push(current.added.slice(0, missing - current.kept))
      missing = current.kept
    }
    current = current.earlier
  }
  return pieces.toReversed().flat()
}

/** Whether a request changed part of the one before it, which makes the model's prefix cache miss. */
export function breaksCache({ earlier, kept }: Step): boolean {
  return earlier !== undefined && kept < earlier.count
}

export interface CacheBreak {
  was: RequestPart | undefined
  is: RequestPart | undefined
}

export function cacheBreakOf(step: Step): CacheBreak | undefined {
  return step.earlier && breaksCache(step) ? { was: partsOf(step.earlier)[step.kept], is: step.added[0] } : undefined
}

/** The events of each step: from its reply up to the next one's. */
export function eventsByStep({ events, steps }: TracedTurn): SessionEvent[][] {
  const groups: SessionEvent[][] = steps.map(() => [])
  let index = -1
  for (const event of events) {
    if (event.type === 'assistant/message') {
      index++
      // A request that was tried again has no reply, so the reply belongs to the last request before it.
      while ((steps[index + 1]?.time ?? Infinity) < event.time) index++
    }
    groups[index]?.push(event)
  }
  return groups
}

export function promptOf({ events }: TracedTurn): string {
  const said = events.find(
    ({ type, data }) => type === 'user/message' && (data.source as { kind?: string } | undefined)?.kind === 'user',
  )
  return ((said?.data.content ?? []) as { text?: string }[]).map(({ text = '' }) => text).join('')
}
