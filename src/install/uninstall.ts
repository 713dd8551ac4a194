import { dirname } from 'node:path'
import { launcherPath, releaseLauncher } from '../host/acquire/launcher.ts'
import { applyChanges, pruneEmpty } from '../home/plan/changes.ts'
import { homeLayout } from '../home/layout.ts'
import { backUp, removeNeedlessBackups } from '../home/plan/backups.ts'
import { lockHome, refuseForeignHome } from '../home/plan/ownership.ts'
import { planUninstall, sweep } from '../home/plan/plan-uninstall.ts'
import { readRecord } from '../home/plan/record.ts'
import { hasEditedBlock } from '../home/patch/tidy.ts'

export interface Uninstallation {
  home: string
  /** False if install had left nothing in this home. */
  removed: boolean
  keptEditsIn: string[]
  backup?: string | undefined
  launcherRemoved: boolean
}

/** Takes back what install added. Sessions, credentials and the user's edits stay. */
export async function uninstall(home: string): Promise<Uninstallation> {
  const layout = homeLayout(home)
  refuseForeignHome(layout)
  const nothing = { home, removed: false, keptEditsIn: [], launcherRemoved: false }
  if (!readRecord(layout.record)) return nothing

  let outcome: Uninstallation
  let madeFolder: boolean
  {
    await using _lock = await lockHome(layout)
    const record = readRecord(layout.record)
    if (!record) return nothing
    const { changes, edited } = planUninstall(layout, record)
    const hasEdits = edited.length > 0 || hasEditedBlock(layout.patch, record)
    const backup = hasEdits ? backUp(layout, changes) : undefined
    await applyChanges(changes)
    removeNeedlessBackups(layout)
    const launcherRemoved = releaseLauncher(launcherPath(), home)
    sweep(layout, record)
    outcome = { home, removed: true, keptEditsIn: edited, backup, launcherRemoved }
    madeFolder = record.created.includes('folder')
  }
  if (madeFolder) pruneEmpty(home, dirname(home))
  return outcome
}
