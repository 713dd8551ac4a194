import { THIS_COMMAND, buildAll } from '../../../build/build.ts'
import { type Project, resolveProject } from '../../../project/project.ts'
import { hasFailure, withWaivers } from '../../../report/finding.ts'
import type { Evidence } from '../../../rules/evidence.ts'
import { judgeStage } from '../../../rules/stages.ts'
import { failedStep, runStep } from '../../steps.ts'
import { tryGitInstall } from './git-install.ts'
import { dependenciesOf } from './manifest.ts'
import { type Packed, packPlugin, packedWith } from './pack.ts'

/** A plugin as users would get it. */
export interface Subject {
  project: Project
  packed: Packed
  /** What is installed beside it from this disk. */
  others: Packed[]
}

export interface Prepared {
  evidence: Partial<Evidence>
  /** Why some is absent, if no step has failed. */
  reason?: string | undefined
  /** Absent if the manifest cannot be read. */
  project?: Project
  /** Absent unless there is a tarball that users could install. */
  subject?: Subject
}

/** The steps of `check` that need no host. */
export async function preparePackage(plugins: string[], scratch: string): Promise<Prepared> {
  let project: Project
  try {
    project = resolveProject({ plugin: plugins })
  } catch (error) {
    return { evidence: { steps: [failedStep('Manifest', error)] } }
  }
  const { plugin, settings } = project
  const steps = [
    { title: 'Manifest', detail: `${plugin.name} ${plugin.manifest.version} is a bundle` },
    await runStep('Dependencies', () => void packedWith(project)),
  ]
  const evidence: Partial<Evidence> = { steps, dependencies: dependenciesOf(plugin) }
  // An install with such dependencies would fail, or never end.
  if (hasFailure(withWaivers(judgeStage('package', evidence), settings.waive))) return { project, evidence }

  try {
    await buildAll(project.local, THIS_COMMAND)
    const packed = await packPlugin(plugin, scratch)
    const others: Packed[] = []
    for (const other of packedWith(project)) others.push(await packPlugin(other, scratch))
    steps.push({ title: 'Pack', detail: `${packed.files.length} files` })
    const gitInstalls = await tryGitInstall(plugin, packed)
    const reason = gitInstalls ? undefined : 'An install from git is offered, but this folder is in no repository yet.'
    return { project, subject: { project, packed, others }, evidence: { ...evidence, gitInstalls }, reason }
  } catch (error) {
    steps.push(failedStep('Pack', error))
    return { project, evidence }
  }
}
