import type { InspectorApi } from '../api.ts'

export type Child = Node | string | number | false | undefined | null | Child[]

/** Strings become text nodes, so nothing that a plugin or a model says is ever read as markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), props)
  fill(element, children)
  return element
}

/** Replaces an element's children, unless they are already equal. The focus stays on the element with the same id. */
export function fill(element: HTMLElement, ...children: Child[]): void {
  const nodes = (children as unknown[])
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(String(child))))
  const focused = element.contains(document.activeElement) ? document.activeElement?.id : undefined
  if (
    nodes.length === element.childNodes.length &&
    nodes.every((node, at) => node.isEqualNode(element.childNodes[at] ?? null))
  )
    return
  element.replaceChildren(...nodes)
  if (focused) document.getElementById(focused)?.focus()
}

export async function ask<Name extends keyof InspectorApi>(
  name: Name,
  ...args: Parameters<InspectorApi[Name]>
): Promise<Awaited<ReturnType<InspectorApi[Name]>>> {
  const { value, error } = await (await fetch(`api/${name}`, { method: 'POST', body: JSON.stringify(args) })).json()
  if (error) throw new Error(error)
  return value
}

export function errorNode(error: unknown): Node {
  return h('pre', { className: 'error', role: 'alert' }, (error as Error).message)
}

/** A submit button that ignores presses while its work runs, and an element that shows the outcome. */
export function submitOnce(
  label: string,
  work: () => Promise<Child>,
  waiting: string,
): { button: HTMLElement; outcome: HTMLElement; onsubmit(event: Event): void } {
  const button = h('button', { onclick: ignoreSecondClick }, label)
  const outcome = h('div', { ariaLive: 'polite' })
  const submit = async (): Promise<void> => {
    // Not `disabled`, which would take the focus away.
    button.ariaDisabled = 'true'
    fill(outcome, waiting)
    fill(outcome, await work().catch(errorNode))
    button.ariaDisabled = null
  }
  const onsubmit = (event: Event): void => {
    event.preventDefault()
    if (!button.ariaDisabled) void submit()
  }
  return { button, outcome, onsubmit }
}

/** Quick work ends before the second click of a double click, which would run it again. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault()
}

/** Its content is fetched when it is first opened. */
export function lazy(summary: Child, load: () => Promise<Child>, className = ''): HTMLElement {
  const body = h('div', {})
  const details = h('details', { className }, h('summary', {}, summary), body)
  const show = async (): Promise<void> => fill(body, await load().catch(errorNode))
  details.addEventListener('toggle', show, { once: true })
  return details
}

export function link(hash: string, isCurrent: boolean, ...children: Child[]): HTMLElement {
  return h('a', { href: hash, id: hash, ariaCurrent: isCurrent ? 'page' : null }, children)
}

export function clock(time: number): string {
  return new Date(time).toLocaleTimeString()
}

/** One tab. `update` is called when it is shown, when its part of the URL changes, and when the server's state does. */
export interface Tab {
  element: HTMLElement
  update(selected: string): Promise<void>
}
