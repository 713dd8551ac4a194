import { defaultVersion } from '../../host/acquire/locks.ts'
import { resolveProject } from '../../project/project.ts'
import { reportable } from '../../util/errors.ts'
import { progress } from '../../report/terminal.ts'
import { provenHost } from '../../runtime/contract/proof.ts'
import { type Template, createPlugin } from '../../scaffold/new.ts'
import { userPath } from '../../util/paths.ts'
import { BASELINE_FILE } from '../../view/baseline.ts'
import { nextSteps } from './next-steps.ts'
import { type OutputFlags, printResult } from '../output.ts'
import { writeFirstBaseline } from '../../gates/surface/first-baseline.ts'

export default async function (folder: string, flags: OutputFlags & { template: Template }): Promise<void> {
  const dir = userPath(folder)
  const plugin = await createPlugin(dir, flags.template)
  const project = resolveProject({ plugin: dir, hostVersion: defaultVersion() })
  try {
    await writeFirstBaseline(project, await provenHost(project.settings.host))
    plugin.files.push(BASELINE_FILE)
  } catch (error) {
    const { message } = reportable(error)
    progress(`warn There is no baseline yet, so CI would fail: ${message}\nRun "npm run surface" once that is mended.`)
  }
  const next = nextSteps(dir, ['npm install', 'npm run dev'])
  printResult(flags, { ok: true, dir, ...plugin }, [
    `Wrote ${plugin.name} from the ${flags.template} template. ${next}`,
  ])
}
