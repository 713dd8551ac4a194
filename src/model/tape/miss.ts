import { differenceText, differences } from '../../report/difference.ts'
import { type ChatRequest, isRouteRequest, textOf } from '../chat.ts'
import type { Exchange } from './file.ts'
import { suggestMasks } from './suggest-mask.ts'

/** A recorded exchange during a replay. */
export interface ReplayEntry extends Exchange {
  /** The tape and the exchange's number in it. */
  label: string
  isUsed: boolean
}

export interface Miss {
  /** The difference from the nearest exchange. */
  summary: string
  /** The differences from each of the nearest few. */
  report: string
}

const CANDIDATES = 3
const SHOWN_DIFFERENCES = 12

/** Messages first: they tell one exchange from another, where settings and tools are the same for all. */
function partsOf({ messages, tools, ...settings }: ChatRequest): unknown[] {
  return [...messages, tools ?? null, settings]
}

/** Counts the characters with which another request starts as this one does. A part that many share is read once. */
function prefixCounter(request: ChatRequest): (other: ChatRequest) => number {
  const asked = partsOf(request).map((part) => ({ text: JSON.stringify(part), counts: new Map<unknown, number>() }))
  return (other) => {
    let total = 0
    for (const [at, part] of partsOf(other).slice(0, asked.length).entries()) {
      const { text, counts } = asked[at] as (typeof asked)[number]
      const count = counts.get(part) ?? sharedPrefix(text, JSON.stringify(part))
      counts.set(part, count)
      total += count
      if (count < text.length) break
    }
    return total
  }
}

function sharedPrefix(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

/** Tools by name, so that one added tool does not show as a change in all that follow it. */
function comparable(request: ChatRequest): object {
  const tools = request.tools?.map((tool) => [tool.function?.name, tool.function])
  return { ...request, tools: tools && Object.fromEntries(tools) }
}

export function explainMiss(request: ChatRequest, number: number, entries: ReplayEntry[]): Miss {
  const prefixWith = prefixCounter(request)
  const nearest = entries
    .map((entry) => ({ entry, prefix: prefixWith(entry.request) }))
    // The sort is stable, so among equals the next exchange that was due comes first.
    .toSorted((a, b) => b.prefix - a.prefix || Number(a.entry.isUsed) - Number(b.entry.isUsed))
    .slice(0, CANDIDATES)
    .map(
      ({ entry, prefix }) =>
        `Against ${entry.label}, with which it shares the first ${prefix} characters:\n${describe(entry, request)}`,
    )
  const head = `Request ${number} matches nothing on the tape. [-recorded-] {+now+}`
  return { summary: [head, ...nearest.slice(0, 1)].join('\n'), report: [head, ...nearest].join('\n\n') }
}

function describe(entry: ReplayEntry, request: ChatRequest): string {
  if (JSON.stringify(partsOf(entry.request)) === JSON.stringify(partsOf(request)))
    return '  It is the same, but has been played: it was sent more often than when recorded.'
  const lines = differences(comparable(entry.request), comparable(request)).map(differenceText)
  if (lines.length === 0) lines.push('tools: the same ones, in another order or form')
  const more = lines.length > SHOWN_DIFFERENCES ? [`and ${lines.length - SHOWN_DIFFERENCES} more`] : []
  const masks = suggestMasks(entry.request, request)
  const advice = masks ? [`If that is new in each run, put this in dsh-dev.yml: ${masks}`] : []
  return [...lines.slice(0, SHOWN_DIFFERENCES), ...more, ...advice].map((line) => `  ${line}`).join('\n')
}

export function describeUnused(entries: ReplayEntry[]): string {
  const lines = entries.slice(0, SHOWN_DIFFERENCES).map(({ label, request }) => {
    const last = request.messages.at(-1)
    if (isRouteRequest(request)) return `  ${label}, to ${request.route}`
    return `  ${label}, after ${last?.role}: ${JSON.stringify(last ? textOf(last).slice(0, 80) : '')}`
  })
  return [
    `${entries.length} recorded ${entries.length === 1 ? 'exchange was' : 'exchanges were'} never asked for:`,
    ...lines,
  ].join('\n')
}
