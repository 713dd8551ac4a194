import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { progress } from '../../report/terminal.ts'
import { jsonText } from '../../util/files.ts'
import { makeFolderOnce } from '../../util/lock.ts'
import { cachePath } from '../../util/paths.ts'
import { fromPnpmLock } from '../acquire/store.ts'
import type { Host } from '../host.ts'
import { stockProfile } from './profiles.ts'

const SERVER_PACKAGE = '@deepseek-ai/dsh-sdk-jsonrpc-server'

/** How a host gets an `sdk` profile with the stock JSON-RPC server in it. */
export interface SdkSupport {
  /** The new profile's package.json. */
  manifest: string
  serverRow: { id: string; name: string; inject?: string[] }
  /** Where the server was installed, if the host has none of its own. */
  runtimeDir?: string
}

export async function sdkSupport(host: Host): Promise<SdkSupport> {
  const stock = await stockProfile(host, 'sdk')
  const own = stock?.rows.find((row) => row.name === SERVER_PACKAGE)
  if (stock && own?.id) {
    return {
      manifest: stock.manifest,
      serverRow: { id: own.id, name: SERVER_PACKAGE, inject: (own.inject ?? []) as string[] },
    }
  }
  const { dir: runtimeDir, fill } = fromPnpmLock('dev/sdk-runtime', cachePath('runtimes/sdk'), 'the SDK server')
  await makeFolderOnce(runtimeDir, (draft) => {
    progress('Installing the SDK server into the cache (once)')
    return fill(draft)
  })
  const manifest = {
    name: 'dsh-profile-sdk',
    private: true,
    dependencies: {},
    dsh: { profile: { bundles: ['@deepseek-ai/dsh-base'] } },
  }
  const name = pathToFileURL(join(runtimeDir, 'node_modules', SERVER_PACKAGE, 'lib/index.js')).href
  return { manifest: jsonText(manifest), serverRow: { id: 'sdk-jsonrpc-server', name }, runtimeDir }
}
