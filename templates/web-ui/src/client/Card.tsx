import { type CSSProperties, type ReactNode, useEffect, useState } from 'react'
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

export interface CardProps {
  t: Translate<keyof typeof en>
  loadTip(): Promise<string>
}

export function Card({ t, loadTip }: CardProps): ReactNode {
  const [tip, setTip] = useState<string | null>('')
  useEffect(() => void loadTip().then(setTip, () => setTip(null)), [loadTip])

  return (
    <section aria-label={t('title')} style={style}>
      <strong>{t('title')}</strong> {tip ?? t('unavailable')}
    </section>
  )
}
