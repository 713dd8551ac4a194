import { differenceText } from '../../report/difference.ts'
import { indent } from '../../report/terminal.ts'
import type { ApiChange, ApiEntry } from './reference.ts'

function label({ kind, name, side }: Pick<ApiEntry, 'kind' | 'name' | 'side'>): string {
  return `${kind} ${name}${side === 'page' && kind !== 'slot' ? ' (browser)' : ''}`
}

export function entryText(entry: ApiEntry): string {
  return [label(entry), indent(entry.signature), indent(entry.docs, '    ')].filter(Boolean).join('\n')
}

/** The label, and the first sentence of the docs. */
export function entryLine(entry: ApiEntry): string {
  const sentences = entry.docs.replace(/\s+/g, ' ').split(/(?<=\.) (?=[A-Z])/)
  const summary = sentences.find((sentence) => !sentence.startsWith('Mode:')) ?? ''
  return `${label(entry).padEnd(48)} ${summary.slice(0, 90)}`.trimEnd()
}

export function overviewText(entries: ApiEntry[]): string {
  const groups = Map.groupBy(
    entries.filter(({ kind }) => kind !== 'method' && kind !== 'type'),
    (entry) => label({ ...entry, name: '' }).replace(/^\w+ /, (kind) => `${kind.trim()}s`),
  )
  const blocks = [...groups].map(([heading, group]) => {
    const names = group.map(({ name }) => name).join(', ')
    const wrapped = names.replace(/(.{1,110})(?: |$)/g, '$1\n').trimEnd()
    return `${heading}\n${indent(wrapped)}`
  })
  return blocks.join('\n\n')
}

/** Removals come first, since they break plugins. Types are only counted, unless `withTypes` is set. */
export function changesText(changes: ApiChange[], withTypes: boolean): string {
  const lineOf = (one: ApiChange): string => {
    if (one.change === 'changed') return differenceText({ path: label(one), before: one.before, after: one.after })
    return label(one) + (one.successors?.length ? `: see ${one.successors.join(' or ')}` : '')
  }
  return (['gone', 'changed', 'added'] as const)
    .flatMap((change) => {
      const all = changes.filter((one) => one.change === change)
      const shown = all.filter(({ kind }) => withTypes || kind !== 'type').map(lineOf)
      const types = all.length > shown.length ? [`${all.length - shown.length} types: name one to see it`] : []
      return all.length > 0 ? `${change}\n${indent([...shown, ...types].join('\n'))}` : []
    })
    .join('\n\n')
}
