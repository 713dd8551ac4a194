import type { ReactNode } from 'react'
import { CHANNEL } from '../api.ts'
import { Card, type CardProps } from './Card.tsx'
import type { ClientContext } from './context.ts'
import { en, zh } from './locales.ts'

const NAMESPACE = 'dsh-my-plugin'
/** A full-width row above the composer. */
const SLOT = 'conversation.input.dock'

export const inject = ['slots', 'locale', 'connection']

export function apply(ctx: ClientContext): void {
  const loadTip = async (): Promise<string> => {
    const answer = await ctx.connection.rpc.call<string>(CHANNEL, 'tip', {})
    if (!answer.ok) throw new Error(answer.error.message)
    return answer.value
  }
  const view = ({ t }: Pick<CardProps, 't'>): ReactNode => <Card t={t} loadTip={loadTip} />

  ctx.effect(() => ctx.locale.register(NAMESPACE, { en, zh }))
  // Naming the namespace gives the card its `t`, and renders it again when the user changes language.
  ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, id: NAMESPACE, order: 50, locale: NAMESPACE }, view))
}
