import { basename } from 'node:path'
import type { Host } from '../host/host.ts'
import { digest } from '../support/files.ts'
import { statePath } from '../support/paths.ts'

/** Where a command keeps one plugin's sessions between runs. Logs upgrade one way, so each host version has its own. */
export function ownRoot(command: 'dev' | 'gateway', pluginDir: string, host: Host): string {
  return statePath(command, `${basename(pluginDir)}-${digest(pluginDir).slice(0, 8)}`, host.version)
}
