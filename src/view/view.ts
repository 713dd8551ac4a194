import { valuesInPrompt } from '../host/adapter/prompt.ts'
import { type KnownValues, Masking } from '../model/tape/mask.ts'
import type { PresetView, RawView } from '../host/protocol/probe.ts'
import { canonical, canonicalJson, compareText, isRecord } from '../util/canonical.ts'
import * as z from '../vendor/zod.ts'

const presets = z.array(z.string())

/** Each distinct tool or section is listed once, with the presets that have it. */
export const viewSchema = z.strictObject({
  tools: z.array(
    z.strictObject({
      name: z.string(),
      source: z.string(),
      description: z.string(),
      parameters: z.record(z.string(), z.unknown()),
      registeredIn: presets,
      shownIn: presets,
    }),
  ),
  sections: z.array(
    z.strictObject({ name: z.string(), source: z.string(), lines: z.array(z.string()), shownIn: presets }),
  ),
  /** Absent if the stored file did not record skills. They are then not compared. */
  skills: z
    .array(
      z.strictObject({
        name: z.string(),
        source: z.string(),
        description: z.string(),
        lines: z.array(z.string()),
        shownIn: presets,
      }),
    )
    .optional(),
  /** The sections of each preset's prompt, in order. */
  prompts: z.record(z.string(), z.array(z.string())),
})

/** What the model reads, the same on any machine. The drift gate and the corpus gate both compare this. */
export type View = z.infer<typeof viewSchema>

export function maskedPresets({ presets: all, secrets }: RawView, known: KnownValues): PresetView[] {
  const prompt = all.flatMap((preset) => preset.sections.map((section) => section.text)).join('\n')
  return new Masking({ ...secrets, ...valuesInPrompt(prompt), ...known }).withoutPatterns(all)
}

export function viewOf(maskedOnes: PresetView[]): View {
  const masked = maskedOnes.toSorted((a, b) => compareText(a.id, b.id))
  const tools = new Map<string, View['tools'][number]>()
  const sections = new Map<string, View['sections'][number]>()
  const skills = new Map<string, NonNullable<View['skills']>[number]>()
  const getOrAdd = <T>(table: Map<string, T>, identity: object, fresh: T): T => {
    const key = canonicalJson(identity)
    if (!table.has(key)) table.set(key, fresh)
    return table.get(key) as T
  }
  const toolEntry = ({ name, source, description, parameters }: PresetView['shown'][number]): View['tools'][number] => {
    const tool = { name, source, description, parameters: withSortedRequired(parameters) }
    return getOrAdd(tools, tool, { ...tool, registeredIn: [], shownIn: [] })
  }
  for (const preset of masked) {
    for (const tool of preset.registered) toolEntry(tool).registeredIn.push(preset.id)
    for (const tool of preset.shown) toolEntry(tool).shownIn.push(preset.id)
    for (const { text, ...skill } of preset.skills) {
      const entry = getOrAdd(skills, { ...skill, text }, { ...skill, lines: text.split('\n'), shownIn: [] })
      entry.shownIn.push(preset.id)
    }
    for (const { name, source, text } of preset.sections) {
      const entry = getOrAdd(sections, { name, source, text }, { name, source, lines: text.split('\n'), shownIn: [] })
      entry.shownIn.push(preset.id)
    }
  }
  const byName = <T extends { name: string }>(table: Map<string, T>): T[] =>
    [...table.values()].toSorted((a, b) => compareText(a.name, b.name))
  const prompts = Object.fromEntries(
    masked.map((preset) => [preset.id, preset.sections.map((section) => section.name)]),
  )
  return canonical({ tools: byName(tools), sections: byName(sections), skills: byName(skills), prompts })
}

/** The order of `required` means nothing. Values such as a default are data, and stay as they are. */
export function withSortedRequired<T>(schema: T, isPropertyTable = false): T {
  if (Array.isArray(schema)) return schema.map((item) => withSortedRequired(item)) as T
  if (!isRecord(schema)) return schema
  const entries = Object.entries(schema).map(([key, value]) => {
    if (isPropertyTable) return [key, withSortedRequired(value)]
    if (key === 'required' && Array.isArray(value)) return [key, value.toSorted(compareText)]
    if (['default', 'const', 'enum', 'examples'].includes(key)) return [key, value]
    return [key, withSortedRequired(value, key === 'properties')]
  })
  return Object.fromEntries(entries)
}

/** What sessions in those presets read. */
export function viewIn({ tools, sections, skills, prompts }: View, wanted: string[]): View {
  const kept = (ids: string[]): string[] => ids.filter((id) => wanted.includes(id))
  const shown = <T extends { shownIn: string[] }>(items: T[]): T[] =>
    items.map((item) => ({ ...item, shownIn: kept(item.shownIn) })).filter(({ shownIn }) => shownIn.length > 0)
  return {
    tools: shown(tools).map((tool) => ({ ...tool, registeredIn: kept(tool.registeredIn) })),
    sections: shown(sections),
    ...(skills && { skills: shown(skills) }),
    prompts: Object.fromEntries(Object.entries(prompts).filter(([id]) => wanted.includes(id))),
  }
}
