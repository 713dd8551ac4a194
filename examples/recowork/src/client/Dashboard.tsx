import { type ReactNode, useState } from 'react'
import type { Status } from '../api.ts'
import type { Kit } from './kit.tsx'

export function Dashboard({ kit: { t, queue }, status }: { kit: Kit; status: Status }): ReactNode {
  const [done, setDone] = useState<{ key?: 'queued' | 'copied'; error?: string }>({})
  const prompt = t('continuePrompt', { path: status.path })
  const report = (work: Promise<void>, key: 'queued' | 'copied'): void => {
    work.then(
      () => setDone({ key }),
      (error: Error) => setDone({ error: error.message }),
    )
  }
  const list = (items: string[]): ReactNode => {
    if (items.length === 0) return <span className="quiet">{t('none')}</span>
    return (
      <ul>
        {items.map((item, at) => (
          <li key={at}>{item}</li>
        ))}
      </ul>
    )
  }
  return (
    <>
      <div className="row">
        <button className="primary" onClick={() => report(queue(prompt), 'queued')}>
          {t('continue')}
        </button>
        <button onClick={() => report(navigator.clipboard.writeText(prompt), 'copied')}>{t('copy')}</button>
        <output className="quiet">{done.key ? t(done.key) : done.error}</output>
      </div>
      <dl>
        <dt>{t('blocking')}</dt>
        <dd>{list(status.blocking)}</dd>
        <dt>{t('stage')}</dt>
        <dd>{status.stage ?? list([])}</dd>
        <dt>{t('brief')}</dt>
        <dd>{list(status.brief)}</dd>
      </dl>
    </>
  )
}
