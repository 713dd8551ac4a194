import { Fragment, type MouseEvent, type ReactNode, useState } from 'react'
import type { Part, Status } from '../api.ts'
import type { Kit } from './kit.tsx'

const SHOWN_AT_FIRST = 10

export function Dashboard({ kit: { t, queue }, status }: { kit: Kit; status: Status }): ReactNode {
  const [done, setDone] = useState<{ key?: 'sending' | 'queued' | 'copied'; error?: string }>({})
  const prompt = t('continuePrompt', { path: status.path })
  const report = (work: Promise<void>, key: 'queued' | 'copied'): void => {
    work.then(
      () => setDone({ key }),
      (error: Error) => setDone({ error: error.message }),
    )
  }
  const send = ({ detail: clicks }: MouseEvent): void => {
    if (clicks > 1) return
    setDone({ key: 'sending' })
    report(queue(prompt), 'queued')
  }
  const quiet = (text: string): ReactNode => <span className="quiet">{text}</span>
  const bullets = (items: string[]): ReactNode => (
    <ul>
      {items.map((item, at) => (
        <li key={at}>{item}</li>
      ))}
    </ul>
  )
  const list = (items: string[]): ReactNode => (
    <>
      {bullets(items.slice(0, SHOWN_AT_FIRST))}
      {items.length > SHOWN_AT_FIRST && (
        <details>
          <summary>{t('more', { count: items.length - SHOWN_AT_FIRST })}</summary>
          {bullets(items.slice(SHOWN_AT_FIRST))}
        </details>
      )}
    </>
  )
  const part = <Item,>({ items, path, trouble }: Part<Item>, show: (items: Item[]) => ReactNode): ReactNode => (
    <dd>
      {items.length > 0 ? show(items) : trouble ? null : quiet(t(path ? 'none' : 'notInTemplate'))}
      {trouble && <p className="trouble">{t(trouble, { path })}</p>}
    </dd>
  )
  return (
    <>
      <div className="row">
        <button className="primary" disabled={done.key === 'sending'} onClick={send}>
          {t('continue')}
        </button>
        <button onClick={() => report(navigator.clipboard.writeText(prompt), 'copied')}>{t('copy')}</button>
        <output className="quiet">{done.key ? t(done.key) : done.error}</output>
      </div>
      <dl>
        <dt>{t('blocking')}</dt>
        {part(status.blocking, list)}
        <dt>{t('open')}</dt>
        {part(status.open, list)}
        <dt>{t('stage')}</dt>
        <dd>{status.stage ?? quiet(t('none'))}</dd>
        <dt>{t('brief')}</dt>
        {part(status.brief, (sections) =>
          sections.map(({ heading, points }) => (
            <Fragment key={heading}>
              {heading && <h4>{heading}</h4>}
              {list(points)}
            </Fragment>
          )),
        )}
      </dl>
    </>
  )
}
