import { Card } from './Card.tsx'
import type { ClientContext } from './context.ts'
import { en, zh } from './locales.ts'

const NAMESPACE = 'dsh-my-plugin'
/** A full-width row above the composer. */
const SLOT = 'conversation.input.dock'

export const inject = ['slots', 'locale']

export function apply(ctx: ClientContext): void {
  ctx.effect(() => ctx.locale.register(NAMESPACE, { en, zh }))
  // Naming the namespace gives the card its `t`, and renders it again when the user changes language.
  ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, id: NAMESPACE, order: 50, locale: NAMESPACE }, Card))
}
