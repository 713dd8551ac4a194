// One turn by the interfaces that DSH keeps stable: its command line, the SDK protocol and the model's wire.
import { homedir } from 'node:os'
import type { LoggedEvent } from '../connector/turn.ts'
import { LOCAL_PROVIDER } from '../home/description.ts'
import { leftOutOfStockProfile, skippedBundles } from '../host/adapter/output.ts'
import { stockProfile } from '../host/adapter/profiles.ts'
import { insertedRows } from '../host/rows.ts'
import type { ChatRequest } from '../model/chat.ts'
import { type Script, serveScript } from '../model/scripted.ts'
import type { KnownValues } from '../model/tape/mask.ts'
import { authorPlace, withoutStack } from '../report/location.ts'
import { redactor } from '../report/redactor.ts'
import { failed, machineLacks } from '../util/errors.ts'
import { interruptible } from '../util/interrupt.ts'
import { Declared, type Secrets, secretsIn } from '../util/secrets.ts'
import { tempFolder } from '../util/temp-folder.ts'
import { FOR_EVER_MS, TIMED_OUT, within } from '../util/timeout.ts'
import { captureOutput } from './captured-output.ts'
import { compileCache } from './compile-cache.ts'
import { sealedEnvironment } from './environment.ts'
import { type HostProcess, type Launch, STOP_TIMEOUT_MS, spawnHost } from './host-process.ts'
import { SILENCE_MS, bootError, crashError } from './readiness.ts'
import { schemaSecrets } from './schema-secrets.ts'
import { sdkClient } from './sdk-client.ts'
import { type StockHome, writeStockHome } from './stock-profile.ts'
import { makeFolders } from './throwaway.ts'

export const SCRIPTED_PROMPT = 'Do the scripted step.'

export interface TurnOptions extends Omit<StockHome, 'modelUrl'> {
  script: Script
  /** The session's workspace. By default an empty folder. */
  cwd?: string
  /** For the turn itself. By default it may take any time. */
  timeoutMs?: number
}

/** Until it is disposed, the host's files are there and its secrets are redacted. */
export interface ScriptedTurn extends Disposable {
  /** What the model was sent. */
  requests: ChatRequest[]
  events: LoggedEvent[]
  /** What the host printed on stderr. */
  output: string
  /** What differs from run to run, and what must never be written down. */
  known: KnownValues
}

/** Starts the host's sdk profile with the bundles in it, takes one turn, and lets the host end. */
export async function scriptedTurn(options: TurnOptions): Promise<ScriptedTurn> {
  const { host, settings, script } = options
  const stock = await stockProfile(host, 'sdk')
  if (!stock) throw machineLacks('FEATURE_UNSUPPORTED', `DSH ${host.version} has no sdk profile.`, 'Use another host.')
  using cleanUp = new DisposableStack()
  const { root, home, workspace, tmp } = makeFolders(cleanUp.use(tempFolder()).path)
  const { cwd = workspace } = options
  const requests: ChatRequest[] = []
  await using model = await serveScript((request) => {
    requests.push(request)
    return script(request)
  })
  const variables = await writeStockHome(home, 'sdk', stock, { ...options, modelUrl: model.baseUrl })
  const env = { ...compileCache(), ...sealedEnvironment(home, settings.env), ...variables, TMPDIR: tmp, DSH_HOME: home }
  const launch = { cwd: workspace, env }
  const secrets = await secretsOf(options, launch)
  cleanUp.use(redactor.follow(() => secrets))

  const child = spawnHost([...host.command, '--profile', 'sdk'], launch, root)
  const printed = captureOutput(child, {})
  printed.releaseStdout()
  try {
    const crashed = child.exited.then(() => Promise.reject(crashError(host, printed.text(), 'ended')))
    const events = await interruptible(Promise.race([takeTurn(child, cwd, options), crashed]))
    child.stdin.end()
    await interruptible(within(STOP_TIMEOUT_MS, child.exited))
    await printed.drain()
    const output = printed.text()
    refuseLeftOut(output, options)
    const known = { ...secrets, user: homedir(), cwd, home, tmp, root }
    const later = cleanUp.move()
    return { requests, events, output, known, [Symbol.dispose]: () => later.dispose() }
  } catch (error) {
    if (error instanceof Error) error.message = redactor.redact(error.message)
    throw error
  } finally {
    await child.stop('SIGKILL')
  }
}

async function secretsOf({ host, settings, bundles }: TurnOptions, launch: Launch): Promise<Secrets> {
  const rows = [
    ...bundles.flatMap(({ patch }) => [...patch, ...insertedRows(patch)]),
    ...Object.entries(settings.config).map(([id, config]) => ({ id, config })),
  ]
  // A plugin's code may take a secret from any variable that is let in.
  const letIn = new Declared(Object.fromEntries(settings.env.map((name) => [name, process.env[name]])))
  return secretsIn(...rows.map(({ config }) => config), letIn, ...(await schemaSecrets(host, launch, bundles, rows)))
}

const SESSION_ID = 'scripted'

async function takeTurn(
  child: HostProcess,
  cwd: string,
  { host, settings, timeoutMs = FOR_EVER_MS }: TurnOptions,
): Promise<LoggedEvent[]> {
  const events: LoggedEvent[] = []
  const ended = Promise.withResolvers<void>()
  const request = sdkClient(child, ({ params }) => {
    if (params?.sessionId !== SESSION_ID || !params.event) return
    events.push(params.event)
    if (params.event.type === 'turn/end') ended.resolve()
  })
  const send = async (method: string, params: object): Promise<void> => {
    const { error } = await request(method, params)
    if (error) throw bootError(host, `its SDK server refused ${method}: ${error.message}`)
  }

  // The server answers this once every row has loaded.
  const initialized = send('initialize', { cwd, provider: LOCAL_PROVIDER, model: settings.model.name })
  if ((await within(SILENCE_MS + settings.startTimeoutMs, initialized)) === TIMED_OUT)
    throw bootError(host, 'its sdk profile never answered, as when the apply() of a plugin hangs.')
  const contentBlocks = [{ type: 'text', text: SCRIPTED_PROMPT }]
  send('session/prompt', { sessionId: SESSION_ID, contentBlocks }).catch(ended.reject)
  if ((await within(timeoutMs, ended.promise)) === TIMED_OUT)
    throw failed('TURN_FAILED', `A turn had not ended after ${timeoutMs / 1000} s.`, 'Look for a listener that hangs.')
  return events
}

/** The host goes on without a plugin that fails, and only warns. */
function refuseLeftOut(output: string, { host }: TurnOptions): void {
  const [bundle] = skippedBundles(output)
  if (bundle) throw bootError(host, `it skipped the bundle ${bundle.name}: ${bundle.reason}`)
  const [row] = leftOutOfStockProfile(output)
  if (!row) return
  const cause = `its sdk profile is without the row "${row.id}": ${withoutStack(row.reason)}`
  throw bootError(host, cause, 'Correct that row. If it needs the Web UI, use a locked host.', authorPlace(row.reason))
}
