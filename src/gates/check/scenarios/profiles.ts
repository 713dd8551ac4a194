import { fatalReport } from '../../../host/adapter/crash.ts'
import { isBootFailure, leftOutOfStockProfile } from '../../../host/adapter/output.ts'
import { type StockProfile, stockProfile } from '../../../host/adapter/profiles.ts'
import type { Host } from '../../../host/host.ts'
import { type Bundle, LOCAL_PROVIDER } from '../../../home/description.ts'
import type { Settings } from '../../../project/settings.ts'
import { authorPlace, withoutStack } from '../../../report/location.ts'
import type { Boot, ProfileRun } from '../../../rules/evidence.ts'
import type { Gap } from '../../../rules/judge.ts'
import { ANSWER, PROMPT } from '../../../rules/running/turns/script.ts'
import { captureOutput } from '../../../runtime/captured-output.ts'
import { compileCache } from '../../../runtime/compile-cache.ts'
import { STOP_TIMEOUT_MS, spawnHost } from '../../../runtime/host-process.ts'
import { SILENCE_MS, crashCause, crashPlace } from '../../../runtime/readiness.ts'
import { sdkClient } from '../../../runtime/sdk-client.ts'
import { writeStockHome } from '../../../runtime/stock-profile.ts'
import { tempFolder } from '../../../util/temp-folder.ts'
import { interruptible } from '../../../util/interrupt.ts'
import { TIMED_OUT, within } from '../../../util/timeout.ts'
import type { Gathered } from '../checked-host.ts'
import { serveCheckModel } from '../model.ts'
import { environmentOf, makeUsersMachine } from '../users-machine.ts'

type Name = ProfileRun['profile']

interface Outcome extends Pick<ProfileRun, 'outcome'> {
  output: string
}

/** Starts the host's other profiles with the plugin in them, as a user would: with nothing of ours to watch. */
export async function useOtherProfiles(host: Host, settings: Settings, bundles: Bundle[]): Promise<Gathered> {
  const profiles: ProfileRun[] = []
  const boots: Boot[] = []
  const gaps: Gap[] = []
  for (const profile of ['headless', 'sdk'] as const) {
    const stock = await stockProfile(host, profile)
    if (!stock) continue
    const { outcome, output } = await runProfile(profile, stock, host, settings, bundles)
    if (outcome !== 'answered' && !host.isLocked) {
      const alone = await runProfile(profile, stock, host, { ...settings, config: {} }, [])
      if (alone.outcome !== 'answered') {
        gaps.push({ keys: [], reason: `The ${profile} profile fails on this host with no plugin too.` })
        continue
      }
    }
    const crash = outcome === 'exited' ? { cause: crashCause(host, output), place: crashPlace(output) } : {}
    profiles.push({ profile, hostVersion: host.version, outcome, ...crash })
    if (outcome === 'answered') boots.push(bootOf(profile, host, output))
  }
  return { steps: [], profiles, boots, gaps }
}

function bootOf(profile: Name, host: Host, output: string): Boot {
  const inactive = leftOutOfStockProfile(output).map(({ id, reason }) => ({
    kind: 'row' as const,
    description: `DSH ${host.version} starts its ${profile} profile without the row "${id}": ${withoutStack(reason)}`,
    isLoading: false,
    place: authorPlace(reason),
  }))
  return { occasion: profile, inactive, unknownKeys: [] }
}

async function runProfile(
  name: Name,
  stock: StockProfile,
  host: Host,
  settings: Settings,
  bundles: Bundle[],
): Promise<Outcome> {
  using scratch = tempFolder()
  await using model = await serveCheckModel()
  const machine = makeUsersMachine(scratch.path)
  const variables = await writeStockHome(machine.home, name, stock, {
    host,
    settings,
    bundles,
    modelUrl: model.baseUrl,
  })
  const env = { ...compileCache(), ...environmentOf(machine, settings), ...variables }
  const child = spawnHost(
    [...host.command, '--profile', name, ...(name === 'headless' ? [PROMPT] : [])],
    { cwd: machine.workspace, env },
    scratch.path,
  )
  const printed = captureOutput(child, {})
  let replies = ''
  child.stdout.on('data', (text: string) => (replies += text))
  const answer = Promise.withResolvers<boolean>()
  void child.exited.then(() => answer.resolve(replies.includes(ANSWER)))
  if (name === 'sdk') {
    const params = { cwd: machine.workspace, provider: LOCAL_PROVIDER, model: settings.model.name }
    const request = sdkClient(child)
    void request('initialize', params).then(({ error }) => {
      if (!error) answer.resolve(true)
    })
  } else {
    child.stdin.end()
  }
  try {
    const hasAnswered = await interruptible(within(SILENCE_MS + settings.startTimeoutMs, answer.promise))
    if (hasAnswered === TIMED_OUT)
      return { outcome: replies.includes(ANSWER) ? 'never ends' : 'never answers', output: printed.text() }
    // The sdk profile answers before DSH has looked at its rows. With no more input, it does that and then ends.
    child.stdin.end()
    await interruptible(within(STOP_TIMEOUT_MS, child.exited))
    const output = printed.text()
    const hasFailed = !hasAnswered || isBootFailure(fatalReport(output) ?? '')
    return { outcome: hasFailed ? 'exited' : 'answered', output }
  } finally {
    await child.stop('SIGKILL')
  }
}
