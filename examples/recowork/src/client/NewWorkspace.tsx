import { type ReactNode, useState } from 'react'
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
  const fail = (error: Error): void => setStep({ error: error.message })
  // A confirmation is of one request: any change takes it back.
  const change = (field: keyof typeof form) => (value: string) => {
    setForm({ ...form, [field]: value })
    setStep({})
  }
  const create = (confirmedPath: string): void => {
    setStep({ ...step, isBusy: true })
    host.create({ ...request, confirmedPath }).then(() => onCreated(form.destination), fail)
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
            onClick={() => void host.preview(request).then((toConfirm) => setStep({ toConfirm }), fail)}
          >
            {t('review')}
          </button>
        ) : (
          <>
            <span>{t('confirmQuestion', { path: step.toConfirm })}</span>
            <button className="primary" disabled={step.isBusy} onClick={() => create(step.toConfirm ?? '')}>
              {t('confirm')}
            </button>
            <button onClick={() => setStep({})}>{t('cancel')}</button>
          </>
        )}
      </div>
      <Problem text={step.error} />
    </>
  )
}
