import { findHost } from '../dsh/host.ts'
import { linkHostTypes } from '../dsh/types/link.ts'
import { chooseHost } from '../instance/host-choice.ts'
import { resolveSettings } from '../support/settings.ts'
import { progress } from '../support/terminal.ts'

export default async function (flags: { hostVersion?: string }): Promise<void> {
  const dir = process.cwd()
  const host = await findHost(chooseHost(dir, resolveSettings(dir, flags)))
  progress(`Linked the types of DSH ${host.version} as ${await linkHostTypes(dir, host)}`)
}
