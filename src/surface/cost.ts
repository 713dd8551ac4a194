import { compareText } from '../util/canonical.ts'
import type { View } from '../view/view.ts'

export interface CostItem {
  kind: 'tool' | 'section'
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

/** DSH's 33 KB of prompt and schemas come to about 7,000 of Qwen's tokens. */
const BYTES_PER_TOKEN = 4.5

function estimate(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN)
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
        tokens: estimate(JSON.stringify({ type: 'function', function: { name, description, parameters } })),
      }
    }),
    ...view.sections.filter(isShown).map(({ name, source, lines }): CostItem => ({
      kind: 'section',
      name,
      source,
      tokens: estimate(lines.join('\n')),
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
    const [tools, sections] = [own.filter(({ kind }) => kind === 'tool'), own.filter(({ kind }) => kind === 'section')]
    const rest = tools.slice(DEAREST)
    return [
      line(`  ${source}`, tokens),
      ...tools.slice(0, DEAREST).map((tool) => line(`    ${tool.name}`, tool.tokens)),
      ...(rest.length > 0 ? [line(`    ${rest.length} more tools`, sum(rest))] : []),
      ...(sections.length > 0 ? [line('    prompt sections', sum(sections))] : []),
    ]
  })
  return [
    `Estimated tokens before the first word, of a window of ${main.window}:`,
    line(`preset ${main.preset}`, main.total),
    ...groups,
    ...others.map((cost) => line(`preset ${cost.preset}`, cost.total)),
  ].join('\n')
}
