import type { ReactNode } from 'react'
import { CHANNEL, type Shown } from '../api.ts'
import { Page, type PageProps } from './Page.tsx'
import type { ClientContext } from './context.ts'
import { en, zh } from './locales.ts'

const NAMESPACE = 'dsh-my-plugin'
/** A page of its own in DSH's settings. */
const SLOT = 'settings.section'

export const inject = ['slots', 'locale', 'connection']

export function apply(ctx: ClientContext): void {
  const ask: PageProps['ask'] = async (endpoint, change) => {
    const answer = await ctx.connection.rpc.call<Shown>(CHANNEL, endpoint, change ?? {})
    if (!answer.ok) throw new Error(answer.error.message)
    return answer.value
  }
  const view = ({ t }: Pick<PageProps, 't'>): ReactNode => <Page t={t} ask={ask} />
  const label = (): string => ctx.locale.bind(NAMESPACE)('title')

  ctx.effect(() => ctx.locale.register(NAMESPACE, { en, zh }))
  ctx.slots.inject(SLOT, () =>
    ctx.slots.register({ name: SLOT, id: NAMESPACE, order: 90, locale: NAMESPACE, label }, view),
  )
}
