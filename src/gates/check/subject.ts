import { THIS_COMMAND, buildAll } from '../../build/build.ts'
import { type Project, resolveProject } from '../../project/project.ts'
import { type Finding, examine, fromError, hasFailure, settled } from '../../report/finding.ts'
import { NOT_REACHED, type Subject } from './check.ts'
import { checkGitInstall } from './git-install.ts'
import { checkDependencies, checkHostPackages } from './manifest.ts'
import { type Packed, packPlugin, packedWith } from './pack.ts'

export interface Prepared {
  findings: Finding[]
  /** Absent if the manifest cannot be read. */
  project?: Project
  /** Absent unless there is a tarball that users could install. */
  subject?: Subject
}

/** The steps of `check` that need no host. */
export async function packSubject(plugins: string[], scratch: string): Promise<Prepared> {
  let project: Project
  try {
    project = resolveProject({ plugin: plugins })
  } catch (error) {
    return { findings: [fromError('Manifest', error), NOT_REACHED] }
  }
  const { plugin } = project
  const findings: Finding[] = [
    { name: 'Manifest', status: 'ok', detail: `${plugin.name} ${plugin.manifest.version} is a bundle` },
    await examine('Dependencies', () => (packedWith(project), checkDependencies(plugin))),
    await examine('DSH packages', () => checkHostPackages(plugin)),
  ]
  if (hasFailure(settled(findings, project.settings.waive))) return { project, findings: [...findings, NOT_REACHED] }
  try {
    await buildAll(project.local, THIS_COMMAND)
    const packed = await packPlugin(plugin, scratch)
    const others: Packed[] = []
    for (const other of packedWith(project)) others.push(await packPlugin(other, scratch))
    findings.push(
      { name: 'Pack', status: 'ok', detail: `${packed.files.length} files` },
      ...(await checkGitInstall(plugin, packed)),
    )
    return { project, subject: { project, packed, others }, findings }
  } catch (error) {
    return { project, findings: [...findings, fromError('Pack', error), NOT_REACHED] }
  }
}
