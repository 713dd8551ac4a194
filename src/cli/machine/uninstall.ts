import { launcherPath } from '../../host/acquire/launcher.ts'
import { homePath } from '../../home/plan/ownership.ts'
import { uninstall } from '../../install/uninstall.ts'
import { type OutputFlags, printResult } from '../output.ts'

export default async function (flags: OutputFlags & { dshHome?: string }): Promise<void> {
  const result = await uninstall(homePath(flags.dshHome))
  printResult(flags, { ok: true, ...result }, [
    result.removed
      ? `Removed what dsh-dev added to ${result.home}. Sessions and credentials stay.`
      : `dsh-dev has installed nothing in ${result.home}.`,
    ...result.keptEditsIn.map((path) => `Kept your edits in ${path}.`),
    result.backup && `Your files as they were: ${result.backup}`,
    result.launcherRemoved && `Removed ${launcherPath()}, which no other home uses.`,
  ])
}
