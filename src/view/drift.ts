import { withoutTools } from '../host/adapter/prompt.ts'
import { TOOLS_SECTION } from '../host/adapter/traits.ts'
import { type Difference, differenceText, differences } from '../report/difference.ts'
import { canonicalJson, compareText } from '../util/canonical.ts'
import { type View, withSortedRequired } from './view.ts'

/** One tool, section or skill that was added, removed or changed, in one or more presets. */
export interface Drift {
  source: string
  kind: 'tool' | 'section' | 'skill' | 'prompt'
  name: string
  change: 'added' | 'removed' | 'changed'
  presets: string[]
  differences: Difference[]
}

type Item = Record<string, unknown> & { source: string }

/** What one preset has, by name. */
export function itemsOf(view: View, kind: 'tool' | 'section' | 'skill', preset: string): Map<string, Item> {
  if (kind === 'skill') {
    const skills = view.skills?.filter(({ shownIn }) => shownIn.includes(preset))
    return new Map(
      skills?.map(({ name, source, description, lines }) => [name, { source, description, text: lines.join('\n') }]),
    )
  }
  if (kind === 'section') {
    const sections = view.sections.filter(({ shownIn }) => shownIn.includes(preset))
    return new Map(sections.map(({ name, source, lines }) => [name, { source, text: lines.join('\n') }]))
  }
  const items = new Map<string, Item>()
  const textOf = ({ description, parameters }: View['tools'][number]): object => ({
    description,
    parameters: withSortedRequired(parameters),
  })
  for (const tool of view.tools.filter(({ registeredIn }) => registeredIn.includes(preset))) {
    items.set(tool.name, { source: tool.source, ...textOf(tool), shownToModel: tool.shownIn.includes(preset) })
  }
  // A plugin can show the model something other than what is registered.
  for (const tool of view.tools.filter(
    ({ registeredIn, shownIn }) => shownIn.includes(preset) && !registeredIn.includes(preset),
  )) {
    items.set(tool.name, { source: tool.source, ...items.get(tool.name), shownToModel: true, asShown: textOf(tool) })
  }
  return items
}

/** Sorted by source, then name. The same change in several presets is one entry. */
export function driftBetween(before: View, after: View): Drift[] {
  const found = new Map<string, Drift>()
  const note = (preset: string, drift: Omit<Drift, 'presets'>): void => {
    const key = canonicalJson(drift)
    found.set(key, { ...drift, presets: [...(found.get(key)?.presets ?? []), preset] })
  }
  for (const preset of new Set([...Object.keys(before.prompts), ...Object.keys(after.prompts)].toSorted())) {
    for (const kind of ['tool', 'section', ...(before.skills && after.skills ? (['skill'] as const) : [])] as const) {
      const was = itemsOf(before, kind, preset)
      const is = itemsOf(after, kind, preset)
      for (const name of new Set([...was.keys(), ...is.keys()])) {
        const old = was.get(name)
        const now = is.get(name)
        const changes = old && now ? differences(old, now) : []
        const change = !old ? 'added' : !now ? 'removed' : 'changed'
        if (change !== 'changed' || changes.length > 0)
          note(preset, { source: (now ?? old)?.source ?? '', kind, name, change, differences: changes })
      }
    }
    const [wasOrder = [], isOrder = []] = [before.prompts[preset], after.prompts[preset]]
    const reordered = differences(
      wasOrder.filter((name) => isOrder.includes(name)).join(' '),
      isOrder.filter((name) => wasOrder.includes(name)).join(' '),
      'order',
    )
    if (reordered.length > 0)
      note(preset, {
        source: 'first-party',
        kind: 'prompt',
        name: 'sections',
        change: 'changed',
        differences: reordered,
      })
  }
  return [...found.values()].toSorted(
    (a, b) => compareText(a.source, b.source) || compareText(b.kind, a.kind) || compareText(a.name, b.name),
  )
}

/** Without the section that says again, as code, what has changed in the tools. It stays if it says more. */
export function withoutEcho(drifts: Drift[]): Drift[] {
  const changed = drifts.filter(({ kind }) => kind === 'tool').map(({ name }) => name)
  const isEcho = ({ before, after }: Difference): boolean =>
    withoutTools(String(before), changed) === withoutTools(String(after), changed)
  return drifts.filter(
    (drift) => drift.name !== TOOLS_SECTION || drift.change !== 'changed' || !drift.differences.every(isEcho),
  )
}

export function driftHeading({ change, kind, name, presets }: Drift): string {
  return `${change} ${kind} ${name} (in ${presets.join(', ')})`
}

/** Grouped by source. */
export function driftText(drifts: Drift[]): string {
  const groups = [...Map.groupBy(drifts, (drift) => drift.source)].flatMap(([source, group]) => [
    source,
    ...group.flatMap((drift) => [
      `  ${driftHeading(drift)}`,
      ...drift.differences.map((difference) => `    ${differenceText(difference)}`),
    ]),
  ])
  return groups.map((line) => line.replaceAll('\n', '\\n')).join('\n')
}
