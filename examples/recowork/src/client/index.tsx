import type { ReactNode } from 'react'
import { CHANNEL, type Endpoints } from '../api.ts'
import { worded } from '../refusals.ts'
import { Cockpit } from './Cockpit.tsx'
import type { ClientContext } from './context.ts'
import type { Kit } from './kit.tsx'
import { en, zh } from './locales.ts'

const NAMESPACE = 'dsh-recowork'
const SLOT = 'conversation.input.dock'

export const inject = ['slots', 'locale', 'connection', 'sessions']

export function apply(ctx: ClientContext): void {
  const endpoint = <Value,>(name: keyof Endpoints) => {
    return async (payload: object, signal?: AbortSignal): Promise<Value> => {
      const answer = await ctx.connection.rpc.call<Value>(CHANNEL, name, payload, signal)
      if (answer.ok) return answer.value
      const { message } = answer.error
      throw new Error(message.startsWith('{"key"') ? worded(JSON.parse(message), ctx.locale.bind(NAMESPACE)) : message)
    }
  }
  const host: Endpoints = {
    overview: endpoint('overview'),
    status: endpoint('status'),
    preview: endpoint('preview'),
    create: endpoint('create'),
  }

  const view = ({ t, sessionId }: { t: Kit['t']; sessionId: string }): ReactNode => {
    const queue = async (text: string): Promise<void> => {
      const answer = await ctx.sessions.binding(sessionId)?.session.prompt([{ type: 'text', text }], 'queue')
      if (!answer?.ok) throw new Error(answer?.error.message ?? t('noSession'))
    }
    return <Cockpit kit={{ t, host, queue }} />
  }

  ctx.effect(() => ctx.locale.register(NAMESPACE, { en, zh }))
  ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, id: NAMESPACE, order: 50, locale: NAMESPACE }, view))
}
