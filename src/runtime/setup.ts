import { THIS_COMMAND, buildAll } from '../build/build.ts'
import type { Host } from '../host/host.ts'
import type { Bundle } from '../home/description.ts'
import { bundlesOfProject } from '../home/bundles/needed.ts'
import { chooseHost } from '../project/host-choice.ts'
import type { Project } from '../project/project.ts'
import { type Needs, provenHost } from './contract/proof.ts'

/** A project that is built, with the host to run it on and every bundle to mount. */
export interface Setup extends Project {
  host: Host
  bundles: Bundle[]
}

export function hostOfProject(project: Project, needs?: Needs): Promise<Host> {
  return provenHost(chooseHost(project), needs)
}

/** `run` is for a caller that is no command of its own: see `buildAll`. */
export async function setUp(
  project: Project,
  chosen?: Host,
  { run }: { run?: string | undefined } = { run: THIS_COMMAND },
): Promise<Setup> {
  const host = chosen ?? (await hostOfProject(project))
  await buildAll(project.local, run)
  return { ...project, host, bundles: await bundlesOfProject(project, host) }
}
