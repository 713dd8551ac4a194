import type { ComponentType } from 'react'

type Dispose = () => void

export type Answer<Value> = { ok: true; value: Value } | { ok: false; error: { message: string } }

export type Translate<Key extends string> = (key: Key, values?: Record<string, unknown>) => string

/** The parts of DSH's browser context that this plugin uses. The host ships no types for its slots. */
export interface ClientContext {
  effect(start: () => Dispose): void
  connection: {
    rpc: {
      call<Value>(channel: string, endpoint: string, payload: unknown, signal?: AbortSignal): Promise<Answer<Value>>
    }
  }
  locale: {
    register(namespace: string, dictionaries: Record<'en' | 'zh', Record<string, string>>): Dispose
    bind(namespace: string): Translate<string>
  }
  slots: {
    inject(slot: string, register: () => Dispose): void
    register<Props>(
      entry: { name: string; id: string; order: number; locale: string; label?: () => string },
      view: ComponentType<Props>,
    ): Dispose
  }
}
