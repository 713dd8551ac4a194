import { type Tab, ask, clock, fill, h } from './dom.ts'

export function logsTab(): Tab {
  const body = h('tbody', {})
  const choice = h('select', {
    ariaLabel: 'Whose logs',
    onchange() {
      location.hash = `#logs/${encodeURIComponent(choice.value)}`
    },
  })
  return {
    element: h('div', {}, h('div', { className: 'bar' }, choice), h('table', {}, body)),
    async update(from) {
      const { sources, entries } = await ask('logs', from)
      fill(
        choice,
        ['', ...sources].map((value) => h('option', { value }, value || 'Everything')),
      )
      choice.value = from
      const lines = entries
        .toReversed()
        .map(({ time, level, from: source, text }) =>
          h(
            'tr',
            {},
            h('td', { className: 'dim narrow' }, clock(time)),
            h('td', { className: 'narrow' }, source),
            h('td', { className: `${level} lines` }, text),
          ),
        )
      fill(body, lines)
    },
  }
}
