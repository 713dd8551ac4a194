import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { SdkSupport } from '../host/adapter/sdk.ts'
import { packagePath } from '../util/paths.ts'
import type { ProfileDescription } from './description.ts'

/** The same providers and plugins, behind the JSON-RPC server in place of the Web UI. */
export function asSdkProfile(description: ProfileDescription, sdk: SdkSupport, home: string): ProfileDescription {
  const sessions = {
    id: 'dsh-dev-sessions',
    name: pathToFileURL(packagePath('dist/host/inside/sdk/sessions.js')).href,
    config: { server: sdk.serverRow.name, locks: join(home, 'session-locks') },
  }
  return {
    ...description,
    name: 'sdk',
    newManifest: sdk.manifest,
    libraries: sdk.runtimeDir ? [sdk.runtimeDir] : [],
    hostRows: [
      { insert: [sessions, ...(sdk.runtimeDir ? [sdk.serverRow] : [])] },
      { id: sdk.serverRow.id, inject: [...(sdk.serverRow.inject ?? []), 'dshDevSessions'] },
      // Every runtime rewrites a file in the profile as it starts, which the others would reload.
      { id: 'hmr', disabled: true },
    ],
  }
}
