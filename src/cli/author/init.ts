import { relative } from 'node:path'
import { packAsItIs } from '../../build/pack.ts'
import { applyChanges } from '../../home/plan/changes.ts'
import { chooseHost } from '../../project/host-choice.ts'
import { onePlugin, resolveProject } from '../../project/project.ts'
import { provenHost } from '../../runtime/contract/proof.ts'
import { setUp } from '../../runtime/setup.ts'
import { type Observed, observe, planInit } from '../../scaffold/init.ts'
import { PLAYWRIGHT_CONFIG, installCommand } from '../../scaffold/workflow.ts'
import { tempFolder } from '../../util/temp-folder.ts'
import { packagePath } from '../../util/paths.ts'
import { BASELINE_FILE } from '../../view/baseline.ts'
import { nextSteps } from './next-steps.ts'
import { type OutputFlags, printResult } from '../output.ts'
import { hasBaseline, writeFirstBaseline } from '../../gates/surface/first-baseline.ts'

export default async function (
  flags: OutputFlags & { plugin?: string[]; hostVersion?: string; dryRun?: boolean },
): Promise<void> {
  const project = onePlugin(resolveProject(flags, 'any package'))
  const { dir } = project.plugin
  const host = await provenHost(chooseHost(project))
  using scratch = tempFolder()
  let observed: Promise<Observed> | undefined
  const observeOnce = (): Promise<Observed> => {
    observed ??= setUp(project, host).then(observe)
    return observed
  }
  const steps = await planInit(project.plugin, observeOnce, () => packAsItIs(packagePath(), scratch.path))
  const plan = [
    ...steps.map(({ path, what, change }) => ({
      action: change.kind === 'text' && change.before !== undefined ? 'extend' : 'write',
      path: relative(dir, path),
      what,
    })),
    ...(hasBaseline(dir, host.version)
      ? []
      : [{ action: 'write', path: BASELINE_FILE, what: `what the model reads on DSH ${host.version}` }]),
  ]
  if (!flags.dryRun)
    await applyChanges(
      steps.map(({ change }) => change),
      () => writeFirstBaseline(resolveProject({ plugin: dir }), host),
    )
  const next = flags.dryRun
    ? 'Nothing was changed.'
    : nextSteps(dir, [installCommand(dir), `npx playwright test --config ${PLAYWRIGHT_CONFIG}`, 'npx dsh-dev check'])
  printResult(
    flags,
    { ok: true, plan },
    plan.length === 0
      ? ['It is all there: nothing to do.']
      : [...plan.map(({ action, path, what }) => `${action.padEnd(7)}${path.padEnd(32)} ${what}`), '', next],
  )
}
