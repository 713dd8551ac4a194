import { resolve } from 'node:path'
import { findHost } from '../../host/host.ts'
import { linkHostTypes } from '../../host/types/link.ts'
import { chooseHost } from '../../project/host-choice.ts'
import { pluginAround } from '../../project/locate.ts'
import { resolveSettings } from '../../project/settings.ts'
import { progress } from '../../report/terminal.ts'

export default async function (flags: { hostVersion?: string }): Promise<void> {
  const dir = pluginAround(resolve('package.json'))
  const host = await findHost(chooseHost({ dir, settings: resolveSettings(dir, flags) }))
  progress(`Linked the types of DSH ${host.version} as ${await linkHostTypes(dir, host)}`)
}
