import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Host } from '../../host/host.ts'
import type { Project } from '../../project/project.ts'
import { progress } from '../../report/terminal.ts'
import { BASELINE_FILE, hostKeptBy, pathBeside, readBaseline } from '../../view/baseline.ts'
import { pluginSubject, surfaceReport } from './report.ts'

export function hasBaseline(dir: string, hostVersion: string): boolean {
  const main = join(dir, BASELINE_FILE)
  const baseline = readBaseline(main)
  return (
    existsSync(pathBeside(main, hostVersion)) ||
    (baseline !== undefined && (baseline.host ?? hostKeptBy(baseline) ?? hostVersion) === hostVersion)
  )
}

/** For a host that has none. One that is there is only ever changed by --update. */
export async function writeFirstBaseline(project: Project, host: Host): Promise<void> {
  if (hasBaseline(project.plugin.dir, host.version)) return
  const { findings } = await surfaceReport(await pluginSubject(project, host), { update: true })
  for (const { detail, fix = '' } of findings.filter(({ name }) => name === 'Host'))
    progress(`warn The baseline for DSH ${host.version} is of a plugin that is not all there. ${detail}\n${fix}`)
}
