import { FIRST_PARTY } from '../../host/inside/observer/sources.ts'
import { spansOf } from '../../report/difference.ts'
import type { Finding } from '../../report/finding.ts'
import { escapeMarkup as text, pageHead } from '../../report/markup.ts'
import { yamlText } from '../../util/yaml.ts'
import { type Drift, driftBetween, driftHeading, itemsOf } from '../../view/drift.ts'
import type { View } from '../../view/view.ts'
import { type Cost, share } from './cost.ts'
import type { SurfaceReport } from './report.ts'

const COLOURS = ['#64748b', '#2563eb', '#d97706', '#059669', '#9333ea', '#db2777', '#0891b2']

const STYLE = `
:root { color-scheme: light dark; --line: #8884; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2rem; border-bottom: 1px solid var(--line); }
h3 { margin-bottom: .25rem; font-size: 1rem; }
table { width: 100%; border-collapse: collapse; }
td { padding: 2px 8px 2px 0; vertical-align: top; }
td:first-child { width: 35%; overflow-wrap: anywhere; }
.number { width: 4rem; text-align: right; font-variant-numeric: tabular-nums; }
.track { display: flex; height: 16px; margin-top: 3px; border-radius: 3px; overflow: hidden; }
.window { background: var(--line); }
.key { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 1em; }
.key:first-child { margin-left: 0; }
summary { cursor: pointer; }
pre { max-height: 30rem; overflow: auto; margin: .25rem 0; white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px; }
del { background: #ef444440; } ins { background: #22c55e40; text-decoration: none; }
.fail { color: #dc2626; } .warn { color: #b45309; } .ok { color: #059669; }`

/** One page with no script and no request: all of it is other people's text, escaped. */
export function surfacePage({
  subject,
  hostVersion,
  findings,
  drift,
  costs,
  surface,
  baseline,
}: SurfaceReport): string {
  const sources = [...new Set(costs.flatMap((cost) => cost.sources.map(({ source }) => source)))]
  const colourOf = (source: string): string => COLOURS[sources.indexOf(source) % COLOURS.length] ?? ''
  const bar = (source: string, tokens: number, full: number): string => {
    return `<div title="${text(source)}: ${tokens}" style="width:${share(tokens, full)};min-width:2px;background:${colourOf(source)}"></div>`
  }
  const presetRow = ({ preset, sources: parts, total, window }: Cost): string => {
    const bars = parts.map(({ source, tokens }) => bar(source, tokens, window)).join('')
    return `<tr><td>${text(preset)}<td><div class="track window">${bars}</div><td class="number">${total}<td class="number">${share(total, window)}`
  }
  const itemRows = ({ items, preset, window }: Cost): string[] => {
    return items.map(({ kind, name, source, tokens }) => {
      const isIt = (item: { name: string; shownIn: string[] }): boolean =>
        item.name === name && item.shownIn.includes(preset)
      const words =
        kind === 'section'
          ? surface.sections.find(isIt)?.lines.join('\n')
          : (kind === 'tool' ? surface.tools : surface.skills)?.find(isIt)?.description
      const label = `<details><summary>${text(name)}${{ tool: '', section: ' (prompt)', skill: ' (skill)' }[kind]}</summary><pre>${text(words ?? '')}</pre></details>`
      return `<tr><td>${label}<td><div class="track">${bar(source, tokens, items[0]?.tokens ?? 1)}</div><td class="number">${tokens}<td class="number">${share(tokens, window)}`
    })
  }
  const [main] = costs
  const legend = sources.map(
    (source) =>
      `<span class="key" style="background:${colourOf(source)}"></span>${text(source)} ${main?.sources.find((part) => part.source === source)?.tokens ?? ''}`,
  )
  return `${pageHead(`Surface of ${subject}`, STYLE)}
<h1>What the model can call</h1>
<p>${text(subject)}, on DSH ${text(hostVersion)}</p>
${findings.map(findingHtml).join('\n')}
<h2>${baseline ? 'Drift' : 'No earlier baseline: what is added to the host'}</h2>
${driftHtml(baseline ? drift : additions(surface), baseline, surface)}
<h2>Estimated tokens, of a window of ${main?.window}</h2>
<p>${legend.join('')}</p>
<table>${costs.map(presetRow).join('\n')}</table>
<h2>By tool, in the preset ${text(main?.preset ?? '')}</h2>
<table>${main ? itemRows(main).join('\n') : ''}</table>
</html>
`
}

function findingHtml({ name, status, detail }: Finding): string {
  return `<div><strong class="${status}">${status}</strong> ${text(name)}: ${text(detail)}</div>`
}

function additions(now: View): Drift[] {
  const nothing = { tools: [], sections: [], skills: [], prompts: {} }
  return driftBetween(nothing, now).filter(({ source }) => source !== FIRST_PARTY)
}

/** Nothing is cut: the terminal sends its readers here for the rest. */
function driftHtml(drifts: Drift[], before: View | undefined, now: View): string {
  const tags = { same: 'span', added: 'ins', removed: 'del' }
  const whole = ({ kind, name, change, presets: [preset = ''] }: Drift): string => {
    const [view, tag] = change === 'added' ? [now, tags.added] : [before, tags.removed]
    const {
      source: _,
      shownToModel: __,
      ...item
    } = (view && kind !== 'prompt' && itemsOf(view, kind, preset).get(name)) || { source: '', shownToModel: false }
    return `<pre><${tag}>${text(yamlText(item))}</${tag}></pre>`
  }
  const entry = (drift: Drift): string => {
    const changes = drift.differences.map((difference) => {
      const spans = spansOf(difference).map((span) => `<${tags[span.kind]}>${text(span.text)}</${tags[span.kind]}>`)
      return `<pre>${text(difference.path)}: ${spans.join('')}</pre>`
    })
    return `<li>${text(driftHeading(drift))}${changes.join('')}${drift.change === 'changed' ? '' : whole(drift)}`
  }
  const groups = [...Map.groupBy(drifts, (drift) => drift.source)].map(
    ([source, group]) => `<h3>${text(source)}</h3><ul>${group.map(entry).join('\n')}</ul>`,
  )
  return groups.join('\n') || '<p>None.</p>'
}
