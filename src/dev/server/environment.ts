import type { ModelSettings } from '../../model/settings.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Project } from '../../project/project.ts'
import type { Runtime, RuntimeOptions } from '../../runtime/runtime.ts'

/** Where a server's hosts run. */
export interface DevEnvironment extends Partial<AsyncDisposable> {
  /** Sets up the home for the project as it is now, which builds it. Returns the companions. */
  prepare(project: Project): Promise<Plugin[]>
  start(
    project: Project,
    watching: Pick<RuntimeOptions, 'onObservation' | 'onOutput' | 'onDebugger' | 'tracedDirs' | 'inspect'>,
  ): Promise<Runtime>
  /** The sessions' folder. */
  workspace: string
  /** The one in use, where that is not the project's own setting. */
  model?: ModelSettings | undefined
  checksTypes?: boolean
  /** False once the project asks for another host or port, which takes a new environment. */
  suits?(project: Project): boolean
}
