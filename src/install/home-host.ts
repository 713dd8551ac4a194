import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Host } from '../host/host.ts'
import { provenHost } from '../instance/proof.ts'
import type { HomeLayout } from '../profile/layout.ts'
import { readRecord } from '../profile/record.ts'
import { badInput } from '../support/errors.ts'
import type { HostChoice } from '../support/settings.ts'

/** A home stays on the cached host that it was set up with, until the user asks for another. */
export function hostOfHome(layout: HomeLayout, choice: HostChoice): Promise<Host> {
  return provenHost(choice, existsSync(layout.hostPointer) ? readRecord(layout.record)?.hostVersion : undefined)
}

export function refuseOtherHost(layout: HomeLayout, host: Host): void {
  const before = readRecord(layout.record)?.hostVersion
  const sessions = join(layout.home, 'sessions')
  if (
    !host.cacheDir ||
    !before ||
    before === host.version ||
    !existsSync(sessions) ||
    readdirSync(sessions).length === 0
  )
    return
  throw badInput(
    'OTHER_HOST',
    `${layout.home} has sessions from DSH ${before}. Session logs upgrade one way, so it cannot be shared with ${host.version}.`,
    'Use another DSH_HOME for that version, or uninstall first to move this home for good.',
  )
}
