import type { ReactNode } from 'react'
import type { Status } from '../api.ts'
import type { Kit } from './kit.tsx'

export function Documents({ kit: { t }, status }: { kit: Kit; status: Status }): ReactNode {
  return (
    <>
      <p className="quiet">
        {status.path} · {status.template} · {status.locale}
      </p>
      {status.documents.map(({ path, text, isCut }) => (
        <details key={path}>
          <summary>
            {path} {isCut && <span className="quiet">{t('cut')}</span>}
          </summary>
          <pre>{text}</pre>
        </details>
      ))}
      {status.missing.map((path) => (
        <p key={path} className="trouble">
          {t('missing', { path })}
        </p>
      ))}
    </>
  )
}
