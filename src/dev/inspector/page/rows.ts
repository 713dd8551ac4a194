import type { RowState } from '../../../host/protocol/trace.ts'
import { type Tab, ask, fill, h } from './dom.ts'

const HELD = ['services', 'tools', 'listeners', 'routes'] as const

/** Plugins' rows come first, then the host's: those in trouble, the active ones, and the disabled ones. */
function rank(row: RowState): number {
  if (!row.isBuiltIn) return 0
  if (row.state === 'disabled') return 3
  return row.state === 'active' ? 2 : 1
}

export function rowsTab(): Tab {
  let rows: RowState[] = []
  const body = h('tbody', {})
  const draw = (): void => {
    const shown = rows
      .filter((row) => Object.values(row).join(' ').toLowerCase().includes(filter.value.toLowerCase()))
      .toSorted((a, b) => rank(a) - rank(b))
    fill(
      body,
      shown.map((row) =>
        h(
          'tr',
          {},
          h(
            'th',
            { scope: 'row' },
            h(row.isBuiltIn ? 'span' : 'strong', {}, row.id),
            h('br', {}),
            h('small', {}, row.packageName.replace(/^file:.*\//, '')),
          ),
          h(
            'td',
            {},
            h('span', { className: row.state }, row.state),
            row.waitsFor.length > 0 && h('div', { className: 'waiting' }, `waits for ${row.waitsFor.join(', ')}`),
          ),
          HELD.map((kind) => h('td', {}, row[kind].join(', '))),
        ),
      ),
    )
  }
  const filter = h('input', { type: 'search', placeholder: 'Filter', ariaLabel: 'Filter the rows', oninput: draw })
  const heads = ['Row', 'State', 'Services', 'Tools', 'Listeners', 'Routes'].map((name) =>
    h('th', { scope: 'col' }, name),
  )
  return {
    element: h(
      'div',
      {},
      h('div', { className: 'bar' }, filter),
      h('table', {}, h('thead', {}, h('tr', {}, heads)), body),
    ),
    async update() {
      rows = await ask('rows')
      draw()
    },
  }
}
