import { type Child, type Tab, ask, clock, fill, h } from './dom.ts'

function section(title: string, none: string, texts: string[], className = 'error'): Child {
  return [
    h('h2', {}, title),
    texts.length > 0 ? texts.map((text) => h('pre', { className }, text)) : h('p', { className: 'dim' }, none),
  ]
}

export function overviewTab(): Tab {
  const element = h('div', {})
  return {
    element,
    async update() {
      const [{ plugins, hostVersion, ready, failure, thrown, typeErrors }, drift] = await Promise.all([
        ask('status'),
        ask('drift'),
      ])
      const changes = Object.entries(ready?.tools ?? {}).flatMap(([what, names]) =>
        names.length > 0 ? `; ${what} ${names.join(', ')}` : [],
      )
      fill(
        element,
        hostVersion && h('h2', {}, `${plugins.join(', ')} on DSH ${hostVersion}`),
        section(
          'Last build',
          ready
            ? `At ${clock(ready.time)}: ${ready.how} in ${ready.ms} ms, with ${ready.toolCount} tools${changes.join('')}.`
            : 'Under way.',
          failure ? [`${failure.message}\n${failure.nextStep}`.trim()] : [],
        ),
        section(
          'Thrown since then',
          'Nothing.',
          thrown.map(({ where, message, places }) =>
            [`In ${where}: ${message}`, ...places.map((place) => `  from ${place}`)].join('\n'),
          ),
        ),
        section('Type errors', 'None has been found.', typeErrors.length > 0 ? [typeErrors.join('\n')] : []),
        section('Drift from the baseline', 'None.', drift ? [drift] : [], 'warn'),
      )
    },
  }
}
