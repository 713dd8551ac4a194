import { type ReactNode, useEffect, useState } from 'react'
import type { Endpoints } from '../api.ts'
import type { Translate } from './context.ts'
import type { en } from './locales.ts'

/** What every view is given. */
export interface Kit {
  t: Translate<keyof typeof en>
  host: Endpoints
  /** Queues a prompt in the current session. */
  queue(prompt: string): Promise<void>
}

export interface Loaded<Value> {
  value?: Value
  error?: string
}

/** Asks the host again whenever `key` changes. An answer to an earlier question is never shown. */
export function useLoaded<Value>(key: string, load: () => Promise<Value>): Loaded<Value> {
  const [state, setState] = useState<Loaded<Value> & { key?: string }>({})
  useEffect(() => {
    let isCurrent = true
    load().then(
      (value) => isCurrent && setState({ key, value }),
      (error: Error) => isCurrent && setState({ key, error: error.message }),
    )
    return () => void (isCurrent = false)
  }, [key])
  return state.key === key ? state : {}
}

export function Choice(props: {
  label: string
  options: readonly string[]
  value: string
  onChange(value: string): void
}): ReactNode {
  return (
    <label>
      {props.label}
      <select value={props.value} onChange={(event) => props.onChange(event.target.value)}>
        {props.options.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </label>
  )
}

export function Problem({ text }: { text: string | undefined }): ReactNode {
  return text ? <p role="alert">{text}</p> : null
}
