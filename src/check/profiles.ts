import { isBootFailure } from '../dsh/adapter/output.ts'
import { type StockProfile, stockProfile } from '../dsh/adapter/profiles.ts'
import { PROVIDERS_ROW, TITLE_ROW } from '../dsh/adapter/traits.ts'
import type { Host } from '../dsh/host.ts'
import { type Bundle, LOCAL_PROVIDER, MODELS_ROW, describeProfile } from '../home/description.ts'
import { homeLayout } from '../home/layout.ts'
import { writeNewHome } from '../home/new-home.ts'
import type { Settings } from '../project/settings.ts'
import { type Finding, fromError } from '../report/finding.ts'
import { redactor } from '../report/redactor.ts'
import { compileCache } from '../runtime/compile-cache.ts'
import { spawnHost } from '../runtime/host-process.ts'
import { SILENCE_MS, crashCause } from '../runtime/readiness.ts'
import { failed } from '../util/errors.ts'
import { tempFolder } from '../util/temp-folder.ts'
import { interruptible } from '../util/interrupt.ts'
import { TIMED_OUT, within } from '../util/timeout.ts'
import { ANSWER, PROMPT, serveCheckModel } from './model.ts'
import { environmentOf, makeUsersMachine } from './users-machine.ts'

const NEVER_ENDS = 'it never ends'

type Name = 'headless' | 'sdk'

interface Failure {
  cause: string
  hasBooted: boolean
}

export interface ProfileFinding extends Finding {
  /** It booted, so the fault may be one that the turns have shown already. */
  hasBooted?: boolean
}

/** Starts the host's other profiles with the plugin in them, as a user would: with nothing of ours to watch. */
export async function checkProfiles(host: Host, settings: Settings, bundles: Bundle[]): Promise<ProfileFinding[]> {
  const findings: ProfileFinding[] = []
  for (const profile of ['headless', 'sdk'] as const) {
    const [name, stock] = [`Profile ${profile}`, await stockProfile(host, profile)]
    if (!stock) continue
    const failure = await failureIn(profile, stock, host, settings, bundles)
    if (!failure) findings.push({ name, status: 'ok', detail: 'starts with the plugin in it' })
    else if (!host.isLocked && (await failureIn(profile, stock, host, { ...settings, config: {} }, [])))
      findings.push({ name, status: 'skipped', detail: 'It fails on this host with no plugin too.' })
    else {
      const nextStep =
        failure.cause === NEVER_ENDS
          ? 'A timer, a server or a process of the plugin keeps DSH alive. Stop it in ctx.effect().'
          : "This profile has no webServer and no page. Use those only inside ctx.inject(['webServer'], (web) => …) in apply(), and not through the plugin's own inject or ctx.get()."
      const message = `DSH ${host.version} fails in its ${profile} profile with the plugin: ${failure.cause}`
      findings.push({
        ...fromError(name, failed('PROFILE_STOPPED', message, nextStep)),
        hasBooted: failure.hasBooted,
      })
    }
  }
  return findings
}

/** Nothing if the host did one task, or answered one request. */
async function failureIn(
  name: Name,
  stock: StockProfile,
  host: Host,
  settings: Settings,
  bundles: Bundle[],
): Promise<Failure | undefined> {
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
  let output = ''
  const answered = new Promise<boolean>((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        output += text
        if (name === 'sdk' && /"id":1,"result"/.test(output)) resolve(true)
      })
    }
    void child.exited.then(() => resolve(output.includes(ANSWER)))
  })
  const params = { cwd: machine.workspace, provider: LOCAL_PROVIDER, model: settings.model.name }
  if (name === 'sdk') child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`)
  else child.stdin.end()
  try {
    const outcome = await interruptible(within(SILENCE_MS + settings.startTimeoutMs, answered))
    if (outcome === true) return undefined
    if (outcome === TIMED_OUT)
      return { cause: output.includes(ANSWER) ? NEVER_ENDS : 'it never answers', hasBooted: true }
    return { cause: crashCause(host, redactor.redact(output)), hasBooted: !isBootFailure(output) }
  } finally {
    await child.stop('SIGKILL')
  }
}
