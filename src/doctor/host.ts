import { type Host, findHost } from '../host/host.ts'
import type { HomeLayout } from '../home/layout.ts'
import { choiceForHome } from '../install/home-host.ts'
import type { Settings } from '../project/settings.ts'
import { type Finding, examine, fromError } from '../report/finding.ts'
import { lastLines } from '../report/terminal.ts'
import { ALL_FEATURES, QUICK_FEATURES, clauseOf } from '../runtime/contract/clauses.ts'
import { examineHost } from '../runtime/contract/proof.ts'
import { unsupported } from '../runtime/contract/unsupported.ts'
import { type Throwaway, startThrowaway } from '../runtime/throwaway.ts'
import { machineLacks } from '../util/errors.ts'

/** Runs the quick tests of the contract on the host, and a command in its sandbox. */
export async function hostFindings(
  settings: Settings,
  layout: HomeLayout,
  pluginDir: string,
): Promise<{ host?: Host; findings: Finding[] }> {
  try {
    const host = await findHost(choiceForHome(layout, { dir: pluginDir, settings }))
    const verdicts = await examineHost(host, QUICK_FEATURES)
    if (verdicts.probe) throw unsupported(host, 'probe', verdicts.probe)
    await using runtime = await startThrowaway({ host, settings: { ...settings, config: {} }, bundles: [] })
    const source = host.cacheDir ? "dsh-dev's cache" : host.command.at(-1)
    const boots: Finding = { name: 'Host', status: 'ok', detail: `DSH ${host.version} boots (${source})` }
    const features = QUICK_FEATURES.map((feature): Finding => {
      const { title: name, neededBy } = clauseOf(feature)
      const cause = verdicts[feature]
      return cause
        ? fromError(name, unsupported(host, feature, cause))
        : { name, status: 'ok', detail: `works, for ${neededBy}` }
    })
    const untried = ALL_FEATURES.filter((feature) => !QUICK_FEATURES.includes(feature)).map((feature): Finding => {
      const detail = host.isLocked
        ? "Not tried here. dsh-dev's own tests try it on this host."
        : 'It is tried when first needed.'
      return { name: clauseOf(feature).title, status: 'skipped', detail }
    })
    return { host, findings: [boots, ...features, ...untried, await examine('Bash sandbox', () => sandbox(runtime))] }
  } catch (error) {
    return {
      findings: [
        fromError('Host', error),
        { name: 'Bash sandbox', status: 'skipped', detail: 'There is no host to ask.' },
      ],
    }
  }
}

async function sandbox({ probe, workspace }: Throwaway): Promise<string> {
  const command = 'echo works > probe.txt && cat probe.txt'
  const result = await probe.callTool({
    name: 'bash',
    args: { command, description: 'Try the sandbox' },
    cwd: workspace,
  })
  if (!result.isError && result.text.startsWith('works')) return 'runs commands'
  throw machineLacks(
    'NO_SANDBOX',
    `The agent cannot run commands: ${lastLines(result.text, 3)}`,
    'On Linux, install bubblewrap and allow user namespaces, or use a kernel with Landlock (5.13 or newer).',
  )
}
