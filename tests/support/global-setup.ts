import { execFileSync } from 'node:child_process'
import { builtCodeCommand } from './built-code.ts'
import { IMITATED, OFFICIAL_CLIENT, PACKAGE_MANAGERS, RELEASES, ROOT, UNLOCKED, sharedCaches } from './machine.ts'
import { makeProjectModules } from './project-modules.ts'
import { startRegistry } from './registry.ts'

const DOWNLOADS = `
  await (await load('cli/stack/container.js')).default('warm')
  const { makeFolderOnce } = await load('util/lock.js')
  const script = 'git -C "$0" archive "$1" | tar -x && npm ci --ignore-scripts --silent && npm run --silent build'
  const { execFileSync } = process.getBuiltinModule('child_process')
  for (const [commit, folder] of Object.entries(${JSON.stringify(RELEASES)}))
    await makeFolderOnce(folder, async (cwd) => execFileSync('sh', ['-ec', script, ${JSON.stringify(ROOT)}, commit], { cwd, stdio: 'inherit' }))
  const { installPackages } = await load('host/acquire/pnpm.js')
  const client = ['@deepseek-ai/dsh-sdk-client@0.0.1-rc.1', '@deepseek-ai/dsh-sdk-protocol@0.0.1-rc.1']
  await makeFolderOnce(${JSON.stringify(OFFICIAL_CLIENT)}, (draft) => installPackages(client, draft))
  // Under other names, or pnpm would make them the project's package manager.
  const managers = ['yarn-1@npm:yarn@1.22.22', '@yarnpkg/cli-dist@4', 'bun-1@npm:bun@1']
  await makeFolderOnce(${JSON.stringify(PACKAGE_MANAGERS)}, (draft) => installPackages(managers, draft))
  const { cachedHost } = await load('host/acquire/store.js')
  await cachedHost('${UNLOCKED}')
  const { IMITATIONS, NEW_CORDIS, imitate } = await import(${JSON.stringify(`${import.meta.dirname}/imitations.ts`)})
  const cordis = ${JSON.stringify(`${IMITATED}/cordis`)}
  await makeFolderOnce(cordis, (draft) => installPackages(NEW_CORDIS, draft))
  const { dir: base } = await cachedHost('0.2.1-rc.2')
  for (const version of Object.keys(IMITATIONS))
    await makeFolderOnce(${JSON.stringify(IMITATED)} + '/' + version, async (draft) => imitate(version, draft, base, cordis))
`

export default async function ({ provide }) {
  // From here on, tests reach only a registry of their own unless they say otherwise.
  const [node, ...args] = builtCodeCommand(DOWNLOADS)
  execFileSync(node, args, {
    env: { ...process.env, ...sharedCaches },
    stdio: 'inherit',
  })
  provide('projectModules', await makeProjectModules())
  const registry = await startRegistry([])
  provide('emptyRegistry', registry.url)
  return () => registry[Symbol.asyncDispose]()
}
