import { fatalReport } from '../../host/adapter/crash.ts'
import { isBootFailure, leftOutRows } from '../../host/adapter/output.ts'
import { type StockProfile, stockProfile } from '../../host/adapter/profiles.ts'
import { PRESET_PACKAGE, PROVIDERS_ROW, TITLE_ROW } from '../../host/adapter/traits.ts'
import type { Host } from '../../host/host.ts'
import { type Bundle, LOCAL_PROVIDER, MODELS_ROW, describeProfile } from '../../home/description.ts'
import { homeLayout } from '../../home/layout.ts'
import { writeNewHome } from '../../home/new-home.ts'
import type { Settings } from '../../project/settings.ts'
import { type Finding, fromError } from '../../report/finding.ts'
import { withoutStack } from '../../report/location.ts'
import { captureOutput } from '../../runtime/captured-output.ts'
import { compileCache } from '../../runtime/compile-cache.ts'
import { STOP_TIMEOUT_MS, spawnHost } from '../../runtime/host-process.ts'
import { SILENCE_MS, crashCause } from '../../runtime/readiness.ts'
import { failed } from '../../util/errors.ts'
import { tempFolder } from '../../util/temp-folder.ts'
import { interruptible } from '../../util/interrupt.ts'
import { TIMED_OUT, within } from '../../util/timeout.ts'
import { ANSWER, PROMPT, serveCheckModel } from './model.ts'
import { environmentOf, makeUsersMachine } from './users-machine.ts'

const NEVER_ENDS = 'it never ends'
const WITHOUT_WEB =
  "Correct that. If the plugin uses webServer, which this profile lacks, do so only inside ctx.inject(['webServer'], (web) => …) in apply(), and not through the plugin's own inject or ctx.get()."

type Name = 'headless' | 'sdk'

interface ProfileRun {
  /** Why the host did not do one task, or answer one request. */
  failure?: string
  output: string
}

export interface ProfileFinding extends Finding {
  /** It booted, so the fault may be one that the turns have shown already. */
  hasBooted?: boolean
}

/** Starts the host's other profiles with the plugin in them, as a user would: with nothing of ours to watch. */
export async function checkProfiles(host: Host, settings: Settings, bundles: Bundle[]): Promise<ProfileFinding[]> {
  const findings: ProfileFinding[] = []
  for (const profile of ['headless', 'sdk'] as const) {
    const name = `Profile ${profile}`
    const stock = await stockProfile(host, profile)
    if (!stock) continue
    const run = await runProfile(profile, stock, host, settings, bundles)
    const alone =
      run.failure && !host.isLocked
        ? await runProfile(profile, stock, host, { ...settings, config: {} }, [])
        : undefined
    if (alone?.failure) findings.push({ name, status: 'skipped', detail: 'It fails on this host with no plugin too.' })
    else findings.push(judge(name, profile, host, run))
  }
  return findings
}

function judge(name: string, profile: Name, host: Host, { failure, output }: ProfileRun): ProfileFinding {
  if (failure) {
    const message = `DSH ${host.version} fails in its ${profile} profile with the plugin: ${failure}`
    const nextStep =
      failure === NEVER_ENDS
        ? 'A timer, a server or a process of the plugin keeps DSH alive. Stop it in ctx.effect().'
        : WITHOUT_WEB
    return { ...fromError(name, failed('PROFILE_STOPPED', message, nextStep)), hasBooted: !isBootFailure(output) }
  }
  // These profiles have no presets, so a preset's row has nothing to do in them.
  const row = leftOutRows(output).find(({ packageName }) => packageName !== PRESET_PACKAGE)
  if (!row) return { name, status: 'ok', detail: 'starts with the plugin in it' }
  // Only a warning: a plugin may be meant for the Web UI alone.
  const message = `DSH ${host.version} starts its ${profile} profile without the row "${row.id}": ${withoutStack(row.reason)}`
  return fromError(name, failed('NOT_ACTIVE', message, WITHOUT_WEB), 'warn')
}

async function runProfile(
  name: Name,
  stock: StockProfile,
  host: Host,
  settings: Settings,
  bundles: Bundle[],
): Promise<ProfileRun> {
  using scratch = tempFolder()
  await using model = await serveCheckModel()
  const machine = makeUsersMachine(scratch.path)
  const isOff = (id = ''): boolean => host.traits.outboundRows.test(id) || id === TITLE_ROW
  const description = describeProfile({ ...settings, model: { ...settings.model, baseUrl: model.baseUrl } }, bundles)
  const { keyOptional: _key, followsServer: _follows, ...provider } = description.providers[LOCAL_PROVIDER] ?? {}
  const hostRows = [
    ...stock.rows.flatMap(({ id }) => (id && isOff(id) ? { id, disabled: true } : [])),
    // Our own row for providers needs a service that not every profile has.
    { id: MODELS_ROW, disabled: true },
    { id: PROVIDERS_ROW, inject: [], config: { providers: { [LOCAL_PROVIDER]: provider } } },
  ]
  await writeNewHome(homeLayout(machine.home, name), host, {
    ...description,
    name,
    newManifest: stock.manifest,
    hostRows,
  })
  const env = { ...compileCache(), ...environmentOf(machine, settings), [provider.apiKeyEnv ?? '']: 'unused' }
  const child = spawnHost(
    [...host.command, '--profile', name, ...(name === 'headless' ? [PROMPT] : [])],
    { cwd: machine.workspace, env },
    scratch.path,
  )
  const printed = captureOutput(child, {})
  let replies = ''
  const answered = new Promise<boolean>((resolve) => {
    child.stdout.on('data', (text: string) => {
      replies += text
      if (name === 'sdk' && /"id":1,"result"/.test(replies)) resolve(true)
    })
    void child.exited.then(() => resolve(replies.includes(ANSWER)))
  })
  const params = { cwd: machine.workspace, provider: LOCAL_PROVIDER, model: settings.model.name }
  if (name === 'sdk') child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`)
  else child.stdin.end()
  try {
    const outcome = await interruptible(within(SILENCE_MS + settings.startTimeoutMs, answered))
    if (outcome === TIMED_OUT)
      return { failure: replies.includes(ANSWER) ? NEVER_ENDS : 'it never answers', output: printed.text() }
    // The sdk profile answers before DSH has looked at its rows. With no more input, it does that and then ends.
    child.stdin.end()
    await interruptible(within(STOP_TIMEOUT_MS, child.exited))
    const output = printed.text()
    const hasFailed = !outcome || isBootFailure(fatalReport(output) ?? '')
    return hasFailed ? { failure: crashCause(host, output), output } : { output }
  } finally {
    await child.stop('SIGKILL')
  }
}
