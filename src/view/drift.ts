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

type PresetDrift = Omit<Drift, 'presets'>
type ItemKind = 'tool' | 'section' | 'skill'
type Item = Record<string, unknown> & { source: string }

/** What one preset has, by name. */
export function itemsOf(view: View, kind: ItemKind, preset: string): Map<string, Item> {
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
  for (const tool of view.tools) {
    if (!tool.shownIn.includes(preset) || tool.registeredIn.includes(preset)) continue
    items.set(tool.name, { source: tool.source, ...items.get(tool.name), shownToModel: true, asShown: textOf(tool) })
  }
  return items
}

/** Sorted by source, then name. The same change in several presets is one entry. */
export function driftBetween(before: View, after: View): Drift[] {
  const found = new Map<string, Drift>()
  const kinds: ItemKind[] = ['tool', 'section']
  if (before.skills && after.skills) kinds.push('skill')
  const presets = new Set([...Object.keys(before.prompts), ...Object.keys(after.prompts)].toSorted())
  for (const preset of presets) {
    const drifts = [
      ...kinds.flatMap((kind) => itemDrifts(kind, itemsOf(before, kind, preset), itemsOf(after, kind, preset))),
      ...orderDrifts(before.prompts[preset] ?? [], after.prompts[preset] ?? []),
    ]
    for (const drift of drifts) {
      const key = canonicalJson(drift)
      found.set(key, { ...drift, presets: [...(found.get(key)?.presets ?? []), preset] })
    }
  }
  return [...found.values()].toSorted(
    (a, b) => compareText(a.source, b.source) || compareText(b.kind, a.kind) || compareText(a.name, b.name),
  )
}

function itemDrifts(kind: ItemKind, before: Map<string, Item>, after: Map<string, Item>): PresetDrift[] {
  const drifts: PresetDrift[] = []
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const old = before.get(name)
    const now = after.get(name)
    const source = (now ?? old)?.source ?? ''
    if (old && now) {
      const changes = differences(old, now)
      if (changes.length > 0) drifts.push({ source, kind, name, change: 'changed', differences: changes })
    } else {
      drifts.push({ source, kind, name, change: now ? 'added' : 'removed', differences: [] })
    }
  }
  return drifts
}

/** A change in the order of the sections that both prompts have. */
function orderDrifts(before: string[], after: string[]): PresetDrift[] {
  const changes = differences(
    before.filter((name) => after.includes(name)).join(' '),
    after.filter((name) => before.includes(name)).join(' '),
    'order',
  )
  if (changes.length === 0) return []
  return [{ source: 'first-party', kind: 'prompt', name: 'sections', change: 'changed', differences: changes }]
}

/** Drops the drift of the section that declares the tools as code, if it only repeats the drift of those tools. */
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
