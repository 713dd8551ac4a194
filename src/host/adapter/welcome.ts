import { join } from 'node:path'
import { readText } from '../../util/files.ts'
import { HOST_SCOPE } from '../acquire/locks.ts'
import type { Host } from '../host.ts'
import { hostModules } from './survey.ts'

/** The setting that skips a host's first dialog, as `{ section: values }`. The host's own page says what it is. */
export function welcomeSeen(host: Host): Record<string, object> {
  const page = readText(join(hostModules(host), HOST_SCOPE, 'dsh-client-ui-settings-models/lib/client.js')) ?? ''
  const [section, field, version] = ['SETTINGS_NAMESPACE', 'ACK_FIELD', 'VERSION'].map(
    (name) => new RegExp(`const WELCOME_NOTICE_${name} = "(.+?)"`).exec(page)?.[1],
  )
  return section && field && version ? { [section]: { [field]: version } } : {}
}
