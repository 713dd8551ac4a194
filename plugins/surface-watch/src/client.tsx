import { type CSSProperties, type ReactNode, useEffect, useState } from 'react'
import type { ClientContext, Translate } from '../../../templates/web-ui/src/client/context.ts'
import { CHANNEL } from './channel.ts'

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
    const [warning, setWarning] = useState('')
    const [dismissed, setDismissed] = useState('')
    useEffect(() => {
      const poll = (): void =>
        void ctx.connection.rpc.call<string>(CHANNEL, 'warning', {}).then(
          (answer) => answer.ok && setWarning(answer.value),
          () => {},
        )
      const timer = setInterval(poll, POLL_MS)
      poll()
      return () => clearInterval(timer)
    }, [])
    if (!warning || warning === dismissed) return null
    return (
      <details role="alert" style={style}>
        <summary style={{ cursor: 'pointer' }}>{t('title')}</summary>
        <pre style={{ maxHeight: 200, overflow: 'auto', whiteSpace: 'pre-wrap' }}>{warning}</pre>
        <button onClick={() => setDismissed(warning)}>{t('dismiss')}</button>
      </details>
    )
  }

  ctx.effect(() => ctx.locale.register('surface-watch', { en, zh }))
  ctx.slots.inject(SLOT, () =>
    ctx.slots.register({ name: SLOT, id: 'surface-watch', order: 10, locale: 'surface-watch' }, Warning),
  )
}
