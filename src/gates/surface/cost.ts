import { compareText } from '../../util/canonical.ts'
import { estimateTokens } from '../../view/size.ts'
import type { View } from '../../view/view.ts'

export interface CostItem {
  kind: 'tool' | 'section' | 'skill'
  name: string
  source: string
  tokens: number
}

/** What one preset spends before the user's first word. */
export interface Cost {
  preset: string
  window: number
  total: number
  /** Each dearest first. */
  sources: { source: string; tokens: number }[]
  items: CostItem[]
}

function sum(items: { tokens: number }[]): number {
  return items.reduce((total, item) => total + item.tokens, 0)
}

export function costOf(view: View, preset: string, window: number): Cost {
  const isShown = ({ shownIn }: { shownIn: string[] }): boolean => shownIn.includes(preset)
  const items = [
    ...view.tools.filter(isShown).map(({ name, source, description, parameters }): CostItem => {
      return {
        kind: 'tool',
        name,
        source,
        tokens: estimateTokens(JSON.stringify({ type: 'function', function: { name, description, parameters } })),
      }
    }),
    ...view.sections.filter(isShown).map(({ name, source, lines }): CostItem => ({
      kind: 'section',
      name,
      source,
      tokens: estimateTokens(lines.join('\n')),
    })),
    ...(view.skills ?? []).filter(isShown).map(({ name, source, description }): CostItem => ({
      kind: 'skill',
      name,
      source,
      tokens: estimateTokens(name + description),
    })),
  ].toSorted((a, b) => b.tokens - a.tokens || compareText(a.name, b.name))
  const sources = [...Map.groupBy(items, (item) => item.source)].map(([source, group]) => ({
    source,
    tokens: sum(group),
  }))
  return { preset, window, total: sum(items), sources: sources.toSorted((a, b) => b.tokens - a.tokens), items }
}

export function share(tokens: number, window: number): string {
  return `${((100 * tokens) / window).toFixed(1)}%`
}

const DEAREST = 5

/** The default preset by source, with each source's dearest tools; the other presets in a line. */
export function costText([main, ...others]: Cost[]): string {
  if (!main) return ''
  const line = (name: string, tokens: number): string =>
    `${name.padEnd(40)}${String(tokens).padStart(7)}${share(tokens, main.window).padStart(8)}`
  const groups = main.sources.flatMap(({ source, tokens }) => {
    const own = main.items.filter((item) => item.source === source)
    const { tool: tools = [], section: sections = [], skill: skills = [] } = Object.groupBy(own, ({ kind }) => kind)
    const rest = tools.slice(DEAREST)
    return [
      line(`  ${source}`, tokens),
      ...tools.slice(0, DEAREST).map((tool) => line(`    ${tool.name}`, tool.tokens)),
      ...(rest.length > 0 ? [line(`    ${rest.length} more tools`, sum(rest))] : []),
      ...(sections.length > 0 ? [line('    prompt sections', sum(sections))] : []),
      ...(skills.length > 0 ? [line('    the list of skills', sum(skills))] : []),
    ]
  })
  return [
    `Estimated tokens before the first word, of a window of ${main.window}:`,
    line(`preset ${main.preset}`, main.total),
    ...groups,
    ...others.map((cost) => line(`preset ${cost.preset}`, cost.total)),
  ].join('\n')
}
