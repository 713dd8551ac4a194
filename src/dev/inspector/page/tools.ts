import type { Tool } from '../../../host/protocol/probe.ts'
import { type Child, type Tab, ask, fill, h, link, submitOnce } from './dom.ts'

interface Field {
  type?: string
  description?: string
  enum?: unknown[]
}

interface Control {
  element: HTMLElement
  /** Undefined if it is left empty. */
  value(): unknown
}

function controlFor(name: string, { type, enum: options }: Field, required: boolean): Control {
  const choices = options ?? (type === 'boolean' ? [true, false] : undefined)
  if (choices) {
    const select = h(
      'select',
      { required },
      h('option', { value: '' }),
      choices.map((choice) => h('option', {}, String(choice))),
    )
    return { element: select, value: () => choices[select.selectedIndex - 1] }
  }
  if (type === 'number' || type === 'integer') {
    const input = h('input', { type: 'number', step: type === 'integer' ? '1' : 'any', required })
    return { element: input, value: () => (input.value === '' ? undefined : input.valueAsNumber) }
  }
  const area = h('textarea', {
    rows: type === 'string' ? 1 : 3,
    required: required && type !== 'string',
    placeholder: type === 'string' ? '' : 'JSON',
  })
  const value = (): unknown => {
    if (area.value === '' && !required) return undefined
    if (type === 'string') return area.value
    try {
      return JSON.parse(area.value)
    } catch (error) {
      throw new Error(`${name} is not JSON: ${(error as Error).message}`, { cause: error })
    }
  }
  return { element: area, value }
}

function formFor({ name, description, parameters }: Tool): HTMLElement {
  const { properties = {}, required = [] } = parameters as { properties?: Record<string, Field>; required?: string[] }
  const fields = Object.entries(properties).map(([key, field]) => ({
    key,
    field,
    control: controlFor(key, field, required.includes(key)),
  }))
  const approve = h('input', { type: 'checkbox' })
  const call = async (): Promise<Child> => {
    const began = performance.now()
    const { result, lines } = await ask(
      'call',
      name,
      Object.fromEntries(fields.map(({ key, control }) => [key, control.value()])),
      approve.checked,
    )
    return [
      h(
        'h2',
        {},
        `${result.isError ? 'Failed' : 'Result'} `,
        h('small', {}, `${Math.round(performance.now() - began)} ms`),
      ),
      h('pre', { className: result.isError ? 'error' : '' }, result.text),
      lines.length > 0 && h('pre', { className: 'dim' }, lines.join('\n')),
    ]
  }
  const { button, outcome, onsubmit } = submitOnce('Call', call, 'Calling…')
  return h(
    'form',
    { className: 'fields', onsubmit, ariaLabel: name },
    h('h2', {}, name),
    h('p', { className: 'lines' }, description),
    fields.map(({ key, field, control }) =>
      h(
        'label',
        {},
        h('strong', {}, key),
        ' ',
        h('small', {}, `${required.includes(key) ? '' : 'Optional. '}${field.description ?? ''}`),
        control.element,
      ),
    ),
    h('label', {}, approve, ' Allow what it asks approval for'),
    button,
    outcome,
  )
}

export function toolsTab(): Tab {
  let tools: (Tool & { source: string })[] = []
  let selected: string = ''
  let loadedAt: number | undefined = -1
  let drawn: string = ''
  const list = h('nav', { className: 'list', ariaLabel: 'Tools' })
  const detail = h('div', {})
  const drawList = (): void => {
    const shown = tools.filter(({ name, source }) =>
      `${name} ${source}`.toLowerCase().includes(filter.value.toLowerCase()),
    )
    fill(
      list,
      shown.map(({ name, source }) =>
        link(`#tools/${encodeURIComponent(name)}`, name === selected, name, h('small', {}, source)),
      ),
    )
  }
  const filter = h('input', { type: 'search', placeholder: 'Filter', ariaLabel: 'Filter the tools', oninput: drawList })
  return {
    element: h('div', { className: 'split' }, h('div', {}, h('div', { className: 'bar' }, filter), list), detail),
    async update(name) {
      const { ready, plugins } = await ask('status')
      const rank = ({ source }: { source: string }): number => {
        if (plugins.some((own) => source === `plugin ${own}`)) return 0
        return source === 'first-party' ? 2 : 1
      }
      if (ready?.time !== loadedAt) tools = (await ask('tools')).toSorted((a, b) => rank(a) - rank(b))
      const tool = tools.find((one) => one.name === name) ?? tools[0]
      selected = tool?.name ?? ''
      loadedAt = ready?.time
      drawList()
      // The form is kept, with what has been typed in it, unless the tool has changed.
      if (tool && JSON.stringify(tool) !== drawn) detail.replaceChildren(formFor(tool))
      drawn = JSON.stringify(tool)
    },
  }
}
