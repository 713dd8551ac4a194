import { findHost } from '../host/host.ts'
import { linkHostTypes } from '../plugin/types.ts'
import { resolveSettings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'

export default async function (flags: { hostVersion?: string }): Promise<void> {
  const host = await findHost(resolveSettings(process.cwd(), flags).host)
  progress(`Linked the types of DSH ${host.version} as ${linkHostTypes(process.cwd(), host)}`)
}
