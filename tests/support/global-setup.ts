import { execFileSync } from 'node:child_process'
import { OFFICIAL_CLIENT, ROOT, sharedCaches } from './machine.ts'
import { startRegistry } from './registry.ts'

const DOWNLOADS = `
  const load = (path) => import(${JSON.stringify(`${ROOT}/dist/`)} + path)
  const { lockedVersion } = await load('host/store.js')
  await (await load('host/sdk.js')).sdkSupport(await (await load('host/host.js')).findHost({ version: lockedVersion() }))
  await (await load('profile/shipped.js')).shippedCompanion('codegraph')
  const { installPackages } = await load('host/pnpm.js')
  const client = ['@deepseek-ai/dsh-sdk-client@0.0.1-rc.1', '@deepseek-ai/dsh-sdk-protocol@0.0.1-rc.1']
  await (await load('support/lock.js')).makeFolderOnce(${JSON.stringify(OFFICIAL_CLIENT)}, (draft) => installPackages(client, draft))
`

export default async function ({ provide }) {
  // From here on, tests reach only a registry of their own unless they say otherwise.
  execFileSync(process.execPath, ['--input-type=module', '-e', DOWNLOADS], {
    env: { ...process.env, ...sharedCaches },
    stdio: 'inherit',
  })
  const registry = await startRegistry([])
  provide('emptyRegistry', registry.url)
  return () => registry[Symbol.asyncDispose]()
}
