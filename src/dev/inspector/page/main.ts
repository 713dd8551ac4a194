import { type Tab, ask, errorNode, fill, h, link } from './dom.ts'
import { logsTab } from './logs.ts'
import { overviewTab } from './overview.ts'
import { rowsTab } from './rows.ts'
import { toolsTab } from './tools.ts'
import { turnsTab } from './turns.ts'

const tabs: Record<string, Tab> = {
  Overview: overviewTab(),
  Turns: turnsTab(),
  Tools: toolsTab(),
  Rows: rowsTab(),
  Logs: logsTab(),
}
const nav = h('nav', { ariaLabel: 'Inspector' })
const state = h('span', { role: 'status' })
const trouble = h('div', {})
const main = h('div', {})
const openLink = h('a', { target: '_blank', rel: 'noreferrer' }, 'Web UI')
document.body.append(h('header', {}, h('h1', {}, 'dsh-dev'), nav, state, openLink), h('main', {}, trouble, main))

async function draw(): Promise<void> {
  const [name = '', selected = ''] = location.hash.slice(1).split('/').map(decodeURIComponent)
  const current = Object.keys(tabs).find((one) => one.toLowerCase() === name) ?? 'Overview'
  const tab = tabs[current] as Tab
  fill(
    nav,
    Object.keys(tabs).map((one) => link(`#${one.toLowerCase()}`, one === current, one)),
  )
  if (main.firstChild !== tab.element) main.replaceChildren(tab.element)
  try {
    const { state: now, thrown, typeErrors, webUi } = await ask('status')
    const errors = thrown.length + typeErrors.length
    fill(
      state,
      h('span', { className: now }, now),
      errors > 0 && h('span', { className: 'error' }, ` · ${errors} ${errors === 1 ? 'error' : 'errors'}`),
    )
    Object.assign(openLink, { href: webUi ?? '', hidden: !webUi })
    await tab.update(selected)
    fill(trouble)
  } catch (error) {
    fill(trouble, errorNode(error instanceof TypeError ? new Error('dsh-dev dev has stopped.') : error))
  }
}

let isDrawing = false
let isDue = false

async function redraw(): Promise<void> {
  isDue = true
  if (isDrawing) return
  isDrawing = true
  while (isDue) {
    isDue = false
    await draw()
  }
  isDrawing = false
}

addEventListener('hashchange', redraw)
const serverEvents = new EventSource('events')
for (const type of ['open', 'message', 'error']) serverEvents.addEventListener(type, redraw)
