import { openSync, rmSync, writeSync } from 'node:fs'
import type { Context, Fiber } from '@deepseek-ai/cordis'
import { secretsIn } from '../../../util/secrets.ts'
import { configFields, parsedConfig, rootOf, stateOf } from './fibers.ts'
import { missingUntilUsed } from './hooks.ts'

interface Schema {
  meta?: { role?: string }
  dict?: Record<string, Schema>
  inner?: Schema
  list?: Schema[]
}

/** The values of a config that its schema gives the role `secret`, by their keys. */
export function markedSecrets(fiber: Fiber, config: unknown = parsedConfig(fiber)): Record<string, unknown[]> {
  const marked: Record<string, unknown[]> = {}
  const walk = (schema: Schema | undefined, value: unknown, key: string): void => {
    if (!schema || value === undefined || value === null) return
    // Newer hosts hand a value that the settings page can change as a reference.
    const { get } = value as { get?: unknown }
    if (typeof get === 'function' && get.length === 0) return walk(schema, get.call(value), key)
    if (schema.meta?.role === 'secret') return void (marked[key] ??= []).push(value)
    for (const choice of schema.list ?? []) walk(choice, value, key)
    if (typeof value !== 'object') return
    for (const [name, inner] of Object.entries(value))
      walk(schema.dict?.[name] ?? schema.inner, inner, Array.isArray(value) ? key : name)
  }
  walk(fiber.runtime?.Config as Schema | undefined, config, 'config')
  return marked
}

let isNoting = false

/**
 * Tells dsh-dev each row's secrets before the row can print one. Call before any row has started. Both sides hold
 * the file open, and it loses its name before anything is written to it.
 */
export function noteSecrets(ctx: Context, path: string): void {
  if (isNoting) return
  isNoting = true
  const file = openSync(path, 'a')
  rmSync(path)
  const note = (fiber: Fiber, config: unknown): void => {
    const isHostsOwn = /^@deepseek-ai\/dsh-(?!mcp)/.test(fiber.entry?.options.name ?? '')
    const sure = Object.entries(isHostsOwn ? {} : secretsIn(config)).filter(([name]) => !name.includes('~'))
    const secrets = {
      ...Object.fromEntries(sure.map(([name, text]) => [name.slice('secret.'.length), text])),
      ...markedSecrets(fiber, config),
    }
    if (Object.keys(secrets).length > 0) writeSync(file, `${JSON.stringify(secrets)}\n`)
  }
  const noteUse = missingUntilUsed('fiber.config')
  const watch = (fiber: Fiber): void => {
    const { given, parsed } = configFields(fiber)
    // The second is all that newer hosts set when the settings page changes a running row.
    for (const key of [parsed, given]) {
      let value: unknown = Reflect.get(fiber, key)
      const set = (next: unknown): void => {
        value = next
        if (key === parsed) noteUse()
        if (key === parsed || stateOf(fiber) === 'active') note(fiber, next)
      }
      Reflect.defineProperty(fiber, key, { get: () => value, set, enumerable: true, configurable: true })
    }
  }
  rootOf(ctx).on('internal/plugin', watch, { global: true })
}
