import { type ReactNode, useEffect, useRef, useState } from 'react'
import { LOCALES } from '../api.ts'
import { Choice, type Kit, Problem } from './kit.tsx'

interface Props {
  kit: Kit
  root: string
  templates: string[]
  onCreated(destination: string): void
}

export function NewWorkspace({ kit: { t, host }, root, templates, onCreated }: Props): ReactNode {
  const [form, setForm] = useState({ destination: '', template: templates[0] ?? '', locale: 'en' })
  const [step, setStep] = useState<{ toConfirm?: string; isBusy?: boolean; error?: string }>({})
  const request = { root, ...form }
  const running = useRef<AbortController | undefined>(undefined)
  const cancel = (): void => {
    running.current?.abort()
    setStep({})
  }
  useEffect(() => () => running.current?.abort(), [])
  const start = <Value,>(work: (signal: AbortSignal) => Promise<Value>, then: (value: Value) => void): void => {
    running.current?.abort()
    const { signal } = (running.current = new AbortController())
    work(signal).then(
      (value) => signal.aborted || then(value),
      (error: Error) => signal.aborted || setStep({ error: error.message }),
    )
  }
  // A confirmation is of one request: any change takes it back.
  const change = (field: keyof typeof form) => (value: string) => {
    setForm({ ...form, [field]: value })
    cancel()
  }
  const create = (confirmedPath: string): void => {
    setStep({ ...step, isBusy: true })
    start((signal) => host.create({ ...request, confirmedPath }, signal), onCreated)
  }
  return (
    <>
      <div className="row">
        <label>
          {t('destination')}
          <input value={form.destination} onChange={(event) => change('destination')(event.target.value)} />
        </label>
        <Choice label={t('template')} options={templates} value={form.template} onChange={change('template')} />
        <Choice label={t('locale')} options={LOCALES} value={form.locale} onChange={change('locale')} />
      </div>
      <div className="row">
        {step.toConfirm === undefined ? (
          <button
            disabled={!form.destination}
            onClick={() =>
              start(
                () => host.preview(request),
                (toConfirm) => setStep({ toConfirm }),
              )
            }
          >
            {t('review')}
          </button>
        ) : (
          <>
            <span>{t('confirmQuestion', { path: step.toConfirm })}</span>
            <button className="primary" disabled={step.isBusy} onClick={() => create(step.toConfirm ?? '')}>
              {t('confirm')}
            </button>
            <button onClick={cancel}>{t('cancel')}</button>
          </>
        )}
      </div>
      <Problem text={step.error} />
    </>
  )
}
