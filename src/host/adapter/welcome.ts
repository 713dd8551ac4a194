import { join } from 'node:path'
import { readText } from '../../util/files.ts'
import { HOST_SCOPE } from '../acquire/locks.ts'
import type { Host } from '../host.ts'
import { hostModules } from './survey.ts'

/** The setting that skips a host's first dialog, as `{ section: values }`. The host's own page says what it is. */
export function welcomeSeen(host: Host): Record<string, object> {
  const page = readText(join(hostModules(host), HOST_SCOPE, 'dsh-client-ui-settings-models/lib/client.js')) ?? ''
  const constant = (name: string): string | undefined =>
    new RegExp(`WELCOME_NOTICE_${name} ?= ?["\`](.+?)["\`]`).exec(page)?.[1]
  const section = constant('SETTINGS_NAMESPACE')
  const field = constant('ACK_FIELD')
  const version = constant('VERSION')
  return section && field && version ? { [section]: { [field]: version } } : {}
}
