import { type UpgradeOptions, upgrade } from '../../scaffold/upgrade.ts'
import { printFindings } from '../findings.ts'
import type { OutputFlags } from '../output.ts'

export default async function (flags: OutputFlags & UpgradeOptions): Promise<void> {
  printFindings(flags, await upgrade(flags))
}
