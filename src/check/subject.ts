import { buildAll } from '../build/build.ts'
import { resolveProject } from '../project/project.ts'
import { type Finding, fromError } from '../report/finding.ts'
import { NOT_REACHED, type Subject } from './check.ts'
import { checkDependencies, checkHostPackages } from './manifest.ts'
import { type Packed, packPlugin, packedWith } from './pack.ts'

/** The steps of `check` that need no host. They end with the tarballs, unless one fails. */
export async function packSubject(
  plugins: string[],
  scratch: string,
): Promise<{ subject?: Subject; findings: Finding[] }> {
  const findings: Finding[] = []
  let name = 'Manifest'
  const pass = (detail: string, next: string): void => {
    findings.push({ name, status: 'ok', detail })
    name = next
  }
  try {
    const project = resolveProject({ plugin: plugins })
    const { plugin } = project
    pass(`${plugin.name} ${plugin.manifest.version} is a bundle`, 'Dependencies')
    const [detail, beside] = [checkDependencies(plugin.manifest), packedWith(project)]
    pass(detail, 'DSH packages')
    pass(checkHostPackages(plugin.manifest), 'Pack')
    await buildAll(project.local)
    const packed = await packPlugin(plugin, scratch)
    const others: Packed[] = []
    for (const other of beside) others.push(await packPlugin(other, scratch))
    pass(`${packed.files.length} files`, '')
    return { subject: { project, packed, others }, findings }
  } catch (error) {
    return { findings: [...findings, fromError(name, error), NOT_REACHED] }
  }
}
