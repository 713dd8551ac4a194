import { type CSSProperties, type FormEvent, type ReactNode, useEffect, useState } from 'react'
import type { Change, Shown } from '../api.ts'
import type { Translate } from './context.ts'
import type { en } from './locales.ts'

const column: CSSProperties = { display: 'grid', gap: 6, maxWidth: 360, color: 'var(--dsw-alias-label-primary)' }
const control: CSSProperties = {
  padding: '6px 12px',
  border: '1px solid var(--dsw-alias-border-l2)',
  borderRadius: 8,
  background: 'transparent',
  color: 'inherit',
  font: 'inherit',
}

export interface PageProps {
  t: Translate<keyof typeof en>
  ask(endpoint: 'read' | 'save', change?: Change): Promise<Shown>
}

export function Page({ t, ask }: PageProps): ReactNode {
  const [shown, setShown] = useState<Shown>()
  const [key, setKey] = useState('')
  const [note, setNote] = useState('')
  const fail = (error: Error): void => setNote(error.message)
  useEffect(() => void ask('read').then(setShown, fail), [ask])
  if (!shown) return note

  const save = (event: FormEvent): void => {
    event.preventDefault()
    ask('save', { city: shown.city, key }).then((saved) => {
      setShown(saved)
      setKey('')
      setNote(t('saved'))
    }, fail)
  }
  return (
    <form onSubmit={save} style={{ ...column, gap: 16 }}>
      <label style={column}>
        {t('city')}
        <input
          style={control}
          required
          value={shown.city}
          onChange={({ target }) => setShown({ ...shown, city: target.value })}
        />
      </label>
      <label style={column}>
        {t('key')}
        <input
          style={control}
          type="password"
          autoComplete="off"
          placeholder={shown.hasKey ? t('keyStored') : ''}
          value={key}
          onChange={({ target }) => setKey(target.value)}
        />
      </label>
      <div>
        <button style={control}>{t('save')}</button> <output>{note}</output>
      </div>
    </form>
  )
}
