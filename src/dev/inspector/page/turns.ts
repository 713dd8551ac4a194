import type { StepView } from '../api.ts'
import { type Child, type Tab, ask, clock, fill, h, lazy, link } from './dom.ts'
import { saveForm } from './save-form.ts'

const PAGE = 50
const TAGS = { same: 'span', added: 'ins', removed: 'del' } as const
const GROUPS = { section: 'Prompt sections', tool: 'Tools', message: 'Messages' } as const

async function requestNode(turn: number, step: number): Promise<Child> {
  const { model, tokens, window, parts } = await ask('request', turn, step)
  const groups = Object.entries(GROUPS).map(([kind, title]) => {
    const own = parts.filter((part) => part.kind === kind)
    const lines = (): Child =>
      own.map(({ id, name, source, tokens: size, isNew }) =>
        lazy(
          [name, ' ', h('small', {}, `${source} · ${size} tokens`), isNew && h('span', { className: 'new' }, ' new')],
          async () => h('pre', {}, await ask('part', id)),
          'part',
        ),
      )
    const fresh = own.filter(({ isNew }) => isNew).length
    return lazy(
      [
        `${title} `,
        h('small', {}, `${own.length} · ${own.reduce((sum, part) => sum + part.tokens, 0)} tokens`),
        fresh > 0 && h('span', { className: 'new' }, ` ${fresh} new`),
      ],
      async () => lines(),
      'part',
    )
  })
  return [
    h(
      'div',
      { className: 'part' },
      h('meter', { max: window, value: tokens, high: window * 0.8, optimum: 0, ariaLabel: 'Share of the window' }),
      ` about ${tokens} of ${window} tokens, to ${model}`,
    ),
    groups,
  ]
}

function stepHead({ index, ms, cacheBreak }: StepView): Child {
  return [
    h('h3', {}, `Step ${index + 1} `, h('small', {}, ms === undefined ? 'no reply' : `model ${ms} ms`)),
    cacheBreak && [
      h('div', { className: 'warn' }, `The cache broke at ${cacheBreak.name} (${cacheBreak.source}):`),
      h(
        'pre',
        {},
        cacheBreak.spans.map(({ kind, text }) => h(TAGS[kind], {}, text)),
      ),
    ],
  ]
}

function stepOutcome({ reply, calls }: StepView): Child {
  return [
    reply && h('pre', {}, reply),
    calls.map(({ name, args, result, isError, ms }) => [
      h(
        'div',
        {},
        h('strong', {}, name),
        ' ',
        h('code', {}, JSON.stringify(args).slice(0, 2000)),
        ' ',
        h('small', {}, ms === undefined ? 'running' : `${ms} ms`),
      ),
      result !== undefined && h('pre', { className: isError ? 'error' : '' }, result),
    ]),
  ]
}

interface StepSection {
  element: HTMLElement
  update(step: StepView): void
}

/** A step's request never changes, so it is drawn once. What the user has expanded stays open as results come. */
function stepSection(turn: number, index: number): StepSection {
  const head = h('div', {})
  const request = lazy('Request', () => requestNode(turn, index))
  const outcome = h('div', {})
  let drawn = ''
  return {
    element: h('section', { className: 'step', ariaLabel: `Step ${index + 1}` }, head, request, outcome),
    update(step) {
      const json = JSON.stringify(step)
      if (json === drawn) return
      drawn = json
      fill(head, stepHead(step))
      fill(outcome, stepOutcome(step))
    },
  }
}

function pager(
  id: string,
  skip: number,
  total: number,
  [back, on]: [string, string],
  go: (skip: number) => void,
): Child {
  const button = (label: string, to: number, disabled: boolean): Node =>
    h('button', { id: `${id}-${label}`, disabled, onclick: () => go(to) }, label)
  return (
    total > PAGE &&
    h(
      'div',
      { className: 'bar' },
      button(back, skip - PAGE, skip === 0),
      `${skip + 1}–${Math.min(total, skip + PAGE)} of ${total}`,
      button(on, skip + PAGE, skip + PAGE >= total),
      button('End', Math.floor((total - 1) / PAGE) * PAGE, skip + PAGE >= total),
    )
  )
}

export function turnsTab(): Tab {
  const list = h('nav', { className: 'list', ariaLabel: 'Turns' })
  const head = h('div', {})
  const steps = h('div', {})
  const foot = h('div', {})
  const skipped = { turns: 0, steps: 0 }
  /** Those of the turn that is shown, by the step's index. */
  const sections = new Map<number, StepSection>()
  let shown: { number: number; prompt: string } | undefined

  const update: Tab['update'] = async (selected) => {
    const pageTo = (what: keyof typeof skipped, skip: number): void => {
      skipped[what] = skip
      void update(location.hash.split('/')[1] ?? '')
    }
    const { total, turns } = await ask('turns', skipped.turns)
    const number = Number(selected) || turns[0]?.number
    const lines = turns.map((one) =>
      link(
        `#turns/${one.number}`,
        one.number === number,
        one.prompt || '(no prompt)',
        h(
          'small',
          {},
          `${clock(one.time)} · ${one.steps} steps `,
          one.state !== 'completed' && h('span', { className: one.state }, `· ${one.state} `),
          one.breaks > 0 && h('span', { className: 'warn' }, '· cache broke'),
        ),
      ),
    )
    fill(
      list,
      lines,
      pager('turns', skipped.turns, total, ['Newer', 'Older'], (skip) => pageTo('turns', skip)),
    )
    if (!number)
      return fill(head, h('p', { className: 'dim' }, 'Send a prompt in the Web UI, and its turn shows here.'))
    if (number !== shown?.number) skipped.steps = 0
    const turn = await ask('turn', number, skipped.steps)
    if (number !== shown?.number || turn.prompt !== shown.prompt) {
      shown = { number, prompt: turn.prompt }
      sections.clear()
      head.replaceChildren(h('h2', {}, turn.prompt), saveForm(number, turn.prompt))
    }
    const nodes = turn.shown.map((step) => {
      const section = sections.get(step.index) ?? stepSection(number, step.index)
      sections.set(step.index, section)
      section.update(step)
      return section.element
    })
    for (const old of Array.from(steps.children)) if (!nodes.includes(old as HTMLElement)) old.remove()
    for (const [at, node] of nodes.entries())
      if (steps.children[at] !== node) steps.insertBefore(node, steps.children[at] ?? null)
    fill(
      foot,
      turn.failure && h('pre', { className: 'error' }, turn.failure),
      pager('steps', skipped.steps, turn.steps, ['Earlier', 'Later'], (skip) => pageTo('steps', skip)),
    )
  }
  return { element: h('div', { className: 'split' }, list, h('div', {}, head, steps, foot)), update }
}
