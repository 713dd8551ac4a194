import { type CSSProperties, type ReactNode, useEffect, useState } from 'react'
import type { ClientContext, Translate } from '../../../templates/web-ui/src/client/context.ts'
import { CHANNEL, type Shown } from './channel.ts'

const SLOT = 'conversation.input.dock'
const POLL_MS = 2000

const en = { title: 'Tool drift: see what changed', dismiss: 'Dismiss' }
const zh: typeof en = { title: '工具发生漂移：查看变化', dismiss: '忽略' }

const style: CSSProperties = {
  boxSizing: 'border-box',
  width: 'calc(100% - 32px)',
  maxWidth: 'var(--dsh-composer-card-max-width)',
  margin: '0 auto',
  padding: '8px 16px',
  border: '1px solid #d97706',
  borderRadius: 12,
  fontSize: 13,
}

export const inject = ['slots', 'locale', 'connection']

export function apply(ctx: ClientContext): void {
  function Warning({ t }: { t: Translate<keyof typeof en> }): ReactNode {
    const [{ notices, nextStep }, setShown] = useState<Shown>({ notices: [], nextStep: '' })
    const ask = (endpoint: 'notices' | 'dismiss', notice = ''): void =>
      void ctx.connection.rpc.call<Shown>(CHANNEL, endpoint, notice).then(
        (answer) => answer.ok && setShown(answer.value),
        () => {},
      )
    useEffect(() => {
      const timer = setInterval(() => ask('notices'), POLL_MS)
      ask('notices')
      return () => clearInterval(timer)
    }, [])
    if (notices.length === 0) return null
    return (
      <details role="alert" style={style}>
        <summary style={{ cursor: 'pointer' }}>{t('title')}</summary>
        <div style={{ maxHeight: 240, overflow: 'auto', overflowWrap: 'anywhere' }}>
          {notices.map((notice) => (
            <div key={notice} style={{ display: 'flex', alignItems: 'baseline', gap: 8 }}>
              <pre style={{ flex: 1, whiteSpace: 'pre-wrap' }}>{notice}</pre>
              <button onClick={() => ask('dismiss', notice)}>{t('dismiss')}</button>
            </div>
          ))}
          {nextStep}
        </div>
      </details>
    )
  }

  ctx.effect(() => ctx.locale.register('surface-watch', { en, zh }))
  ctx.slots.inject(SLOT, () =>
    ctx.slots.register({ name: SLOT, id: 'surface-watch', order: 10, locale: 'surface-watch' }, Warning),
  )
}
