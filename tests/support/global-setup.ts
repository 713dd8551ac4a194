import { execFileSync } from 'node:child_process'
import { ROOT, sharedCaches } from './machine.ts'
import { startRegistry } from './registry.ts'

export default async function ({ provide }) {
  // The one download: later on, tests reach only a registry of their own unless they say otherwise.
  execFileSync(process.execPath, ['--input-type=module', '-e', getHost], {
    env: { ...process.env, ...sharedCaches },
    stdio: 'inherit',
  })
  const registry = await startRegistry([])
  provide('emptyRegistry', registry.url)
  return () => registry[Symbol.asyncDispose]()
}

const getHost = `
  const { findHost } = await import(${JSON.stringify(`${ROOT}/dist/host/host.js`)})
  const { lockedVersion } = await import(${JSON.stringify(`${ROOT}/dist/host/store.js`)})
  await findHost({ version: lockedVersion() })
`
