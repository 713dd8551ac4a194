import type { Host } from '../host/host.ts'
import { hostOfHome } from '../install/home-host.ts'
import { type Instance, startInstance } from '../instance/instance.ts'
import type { HomeLayout } from '../profile/layout.ts'
import { machineLacks } from '../support/errors.ts'
import { type Finding, examine, fromError } from '../support/report.ts'
import type { Settings } from '../support/settings.ts'
import { lastLines } from '../support/terminal.ts'

/** Boots the host with no plugin, and runs a command in its sandbox. */
export async function hostFindings(
  settings: Settings,
  layout: HomeLayout,
): Promise<{ host?: Host; findings: Finding[] }> {
  try {
    const host = await hostOfHome(layout, settings.host)
    await using instance = await startInstance({ host, settings: { ...settings, config: {} }, bundles: [] })
    const source = host.cacheDir ? "dsh-dev's cache" : host.command.at(-1)
    const boots: Finding = { name: 'Host', status: 'ok', detail: `DSH ${host.version} boots (${source})` }
    return { host, findings: [boots, await examine('Bash sandbox', () => sandbox(instance))] }
  } catch (error) {
    return {
      findings: [
        fromError('Host', error),
        { name: 'Bash sandbox', status: 'skipped', detail: 'There is no host to ask.' },
      ],
    }
  }
}

async function sandbox({ probe, workspace }: Instance): Promise<string> {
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
