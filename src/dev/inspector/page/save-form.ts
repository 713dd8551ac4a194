import type { ToolRun } from '../../../host/protocol/trace.ts'
import { type Child, ask, h, submitOnce } from './dom.ts'

const SAVING = 'Running it in a clean host…'

export function saveForm(turn: number, prompt: string): HTMLElement {
  const title = h('input', { value: prompt.slice(0, 60), ariaLabel: "The test's title", required: true, size: 40 })
  const begin = async (): Promise<Child> => {
    const runs = await ask('reruns', turn)
    const save = (): Promise<string> => ask('saveTest', turn, title.value, runs.length)
    return runs.length === 0 ? save() : confirmation(runs, save)
  }
  const { button, outcome, onsubmit } = submitOnce('Save as test', begin, SAVING)
  return h('div', {}, h('form', { className: 'bar', onsubmit }, title, button), outcome)
}

function confirmation(runs: ToolRun[], save: () => Promise<string>): HTMLElement {
  const { button, outcome, onsubmit } = submitOnce('Run them and save', save, SAVING)
  const lines = runs.map(({ tool, args }) =>
    h('li', {}, h('strong', {}, tool), ' ', h('code', {}, JSON.stringify(args).slice(0, 2000))),
  )
  return h(
    'form',
    { className: 'confirm', onsubmit, ariaLabel: 'Calls to run again' },
    h('p', { className: 'warn' }, 'These calls will run again now, and each time that the test runs:'),
    h('ul', {}, lines),
    button,
    outcome,
  )
}
