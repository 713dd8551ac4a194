import { TOOLS_SECTION } from '../../host/adapter/traits.ts'
import type { ChatRequest } from '../../model/chat.ts'
import type { Assembly, Testimony } from '../../host/protocol/witness.ts'
import { type Difference, differenceText, differences } from '../../report/difference.ts'
import { type Finding, fromError } from '../../report/finding.ts'
import { failed } from '../../util/errors.ts'
import { placeOf } from './turn-fault.ts'
import type { Sent } from './turns.ts'

/** Turns whose prompts should all be the same, and what lies between them. */
export interface Comparison {
  between: string
  turns: Sent[]
}

const MEND =
  'Keep that text the same. Give what changes to ctx.systemPrompt.context(), which comes after the cached part, or return it from a tool.'

const MINUTE_MS = 60_000

/**
 * Prompts are put together as if the check began five minutes into the last quarter of an hour. The clock can then go
 * back a little, or run on, within one hour in every time zone: a prompt that changes by the hour costs little.
 */
export function promptLagMs(): number {
  return (Date.now() % (15 * MINUTE_MS)) + 10 * MINUTE_MS
}

/** A model's cache holds a request only up to its first change. */
export function checkSteadyPrompt(comparisons: Comparison[], { registered, hooks }: Testimony): Finding[] {
  const changes = new Map<string, string>()
  for (const { between, turns } of comparisons) {
    const named = changedParts(
      turns.flatMap(({ assemblies }) => assemblies),
      between === 'restarts',
    )
    const toolSets = new Set(
      turns.flatMap(({ assemblies }) =>
        assemblies.map(({ tools, sections }) => [...Object.keys(tools).toSorted(), sections[TOOLS_SECTION]].join()),
      ),
    )
    const found =
      named.length > 0 || toolSets.size > 1 ? named : changedPrefix(turns.flatMap(({ requests }) => requests))
    for (const { label, name, change } of found) {
      const source =
        registered.find(({ what }) => what === name) ??
        hooks.find(({ what }) => /^(system-prompt\/assemble|llm\/stream)$/.test(what))
      const text = `${label} differs between ${between} with nothing changed, which defeats the model's cache${placeOf(source)}.\n${differenceText(change)}`
      if (!changes.has(label)) changes.set(label, text)
    }
  }
  const name = 'Steady prompt'
  const findings = [...changes.values()].map((text) => fromError(name, failed('PROMPT_UNSTEADY', text, MEND)))
  const sections = comparisons[0]?.turns[0]?.assemblies[0]?.sections ?? {}
  for (const source of registered) {
    const label = `The section "${source.what}"`
    if (changes.has(label) || !holdsTimeOfDay(sections[source.what] ?? '')) continue
    const text = `${label} holds the time of day${placeOf(source)}. Whether a timer changes it is not checked.`
    findings.push(fromError(name, failed('PROMPT_UNSTEADY', text, MEND), 'warn'))
  }
  return findings.length > 0 ? findings : [{ name, status: 'ok', detail: 'is the same in each step and session' }]
}

/** Any minute since this command began, here or in UTC, on a clock of 24 or of 12 hours. */
function holdsTimeOfDay(text: string): boolean {
  const minutes = Math.ceil(performance.now() / MINUTE_MS) + 1
  const times = Array.from({ length: minutes }, (_, ago) => new Date(Date.now() - ago * MINUTE_MS))
  return [...text.matchAll(/(?<![\d:])(\d\d?):(\d\d)/g)].some(([, hour, minute]) => {
    const isShown = (hours: number, mins: number): boolean =>
      Number(hour) % 12 === hours % 12 && Number(minute) === mins
    return times.some(
      (time) => isShown(time.getHours(), time.getMinutes()) || isShown(time.getUTCHours(), time.getUTCMinutes()),
    )
  })
}

interface Changed {
  label: string
  name: string
  change: Difference
}

/** A server's tools may come a little late, once after each start. */
function changedParts(assemblies: Assembly[], hasRestarted: boolean): Changed[] {
  return assemblies.slice(1).flatMap((later, at) => {
    const earlier = assemblies[at]
    const tools = differences(earlier?.tools, later.tools)
    return [
      ...differences(earlier?.sections, later.sections)
        // It describes the tools again, which other presets show one by one.
        .filter(({ path }) => path !== TOOLS_SECTION)
        .map((change) => ({ label: `The section "${change.path}"`, name: change.path, change })),
      ...tools
        .filter(({ before, after }) => before && (after || !hasRestarted))
        .map((change) => ({ label: `The tool ${change.path}`, name: change.path, change })),
    ]
  })
}

/** For a change that is made after the prompt was put together, or to its order. */
function changedPrefix([first, ...later]: ChatRequest[]): Changed[] {
  const namesOf = (request: ChatRequest | undefined): string[] =>
    request?.tools?.map((tool) => tool.function.name) ?? []
  const prefixOf = (request: ChatRequest | undefined): object => ({
    prompt: request?.messages.find(({ role }) => role === 'system')?.content,
    tools: namesOf(request).join(' '),
  })
  const comparable = later.filter((other) => namesOf(other).length === namesOf(first).length)
  return comparable
    .flatMap((other) => differences(prefixOf(first), prefixOf(other)))
    .map((change) => ({ label: 'The start of the request', name: '', change }))
}
