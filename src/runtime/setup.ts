import { buildAll } from '../build/build.ts'
import type { Host } from '../dsh/host.ts'
import type { Bundle } from '../home/description.ts'
import { bundlesOfProject } from '../home/needed.ts'
import { chooseHost } from '../project/host-choice.ts'
import type { Project } from '../project/project.ts'
import { provenHost } from './contract/proof.ts'

/** A project that is built, with the host to run it on and every bundle to mount. */
export interface Setup extends Project {
  host: Host
  bundles: Bundle[]
}

export async function setUp(project: Project, chosen?: Host): Promise<Setup> {
  const host = chosen ?? (await provenHost(chooseHost(project)))
  await buildAll(project.local)
  return { ...project, host, bundles: await bundlesOfProject(project, host) }
}
