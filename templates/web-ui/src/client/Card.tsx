import { type CSSProperties, type ReactNode, useEffect, useState } from 'react'
import { TIP_PATH } from '../api.ts'
import type { Translate } from './context.ts'
import type { en } from './locales.ts'

const style: CSSProperties = {
  boxSizing: 'border-box',
  width: 'calc(100% - 32px)',
  maxWidth: 'var(--dsh-composer-card-max-width)',
  margin: '0 auto',
  padding: '8px 16px',
  border: '1px solid var(--dsw-alias-border-l2)',
  borderRadius: 12,
  color: 'var(--dsw-alias-label-primary)',
  fontSize: 14,
}

export function Card({ t }: { t: Translate<keyof typeof en> }): ReactNode {
  const [tip, setTip] = useState<string | null>('')
  useEffect(() => {
    fetch(TIP_PATH)
      .then((response) => response.json())
      .then((body: { tip: string }) => setTip(body.tip))
      .catch(() => setTip(null))
  }, [])

  return (
    <section aria-label={t('title')} style={style}>
      <strong>{t('title')}</strong> {tip ?? t('unavailable')}
    </section>
  )
}
