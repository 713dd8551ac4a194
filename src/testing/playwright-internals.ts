// All that dsh-dev relies on in Playwright that is not documented. tests/host/playwright-internals.test.ts has the canaries.

/** What a worker tells the runner, which is all that reporters ever show. */
export interface WorkerEvent {
  [field: string]: unknown
  /** Of an attachment. */
  contentType?: string
  path?: string
}

export interface EventFilter {
  /** Rewrites the fields that a reporter shows. */
  shown(fields: object): object
  /** Rewrites an attachment's body, or a chunk of binary output. */
  bytes(bytes: Buffer): Buffer
  /** Gives the path to attach in place of this one. */
  file(path: string, contentType: string): string
}

interface Message {
  params?: { method?: string; params?: WorkerEvent }
}

/** The other fields are ids and states, which must not change even where a secret is a common word. */
const SHOWN_FIELD = /^(errors?|fatalErrors|text|title|subtitle|params|annotations|suggestedRebaseline)$/
const BASE64_FIELDS = ['body', 'buffer']

/** For each event that can hold a secret, the fields of which it must have one. */
const EXPECTED_FIELDS: Record<string, string[]> = {
  stepBegin: ['title'],
  attach: ['contentType'],
  stdOut: ['text', 'buffer'],
  stdErr: ['text', 'buffer'],
  testEnd: ['errors'],
}

/** The entries of a trace's zip file. */
export const TRACE_ENTRY: { filmStrip: RegExp; events: RegExp } = {
  filmStrip: /^(screencast\/|resources\/page@).*\.jpeg$/,
  /** These hold one event a line, as JSON. */
  events: /\.(trace|network)$/,
}

let hasSeenStep = false
let unknownShape: string | undefined

/** Passes each event of this worker through `filter`. No public hook can change what a user's own reporters get. */
export function filterWorkerEvents(filter: EventFilter): void {
  const send = process.send?.bind(process)
  // The runner loads this module too. In a worker, requireFilteredEvents reports a channel that is missing.
  if (!send || process.env.TEST_WORKER_INDEX === undefined) return
  process.send = ((message: Message, ...rest: []) => {
    const { method, params: event } = message.params ?? {}
    if (!method || !event) return send(message, ...rest)
    noteShape(method, event)
    return send({ ...message, params: { ...message.params, params: filtered(method, event, filter) } }, ...rest)
  }) as typeof process.send
}

/** Call it in a fixture. By then the worker has reported a step, so it throws if events go another way or look different. */
export function requireFilteredEvents(): void {
  const missing = hasSeenStep ? unknownShape : 'its workers do not report their steps through process.send'
  if (!missing) return
  throw new Error(
    `dsh-dev cannot keep secrets out of the reports of this version of Playwright: ${missing}.\n` +
      'Update dsh-dev, or install the oldest @playwright/test that its peerDependencies allow.',
  )
}

/** Watch mode has no flag on the command line. */
export function isPlaywrightWatching(): boolean {
  return Boolean(process.env.PWTEST_WATCH)
}

function noteShape(method: string, event: WorkerEvent): void {
  if (method === 'stepBegin') hasSeenStep = true
  const expected = EXPECTED_FIELDS[method]
  if (expected && !expected.some((field) => field in event))
    unknownShape ??= `its event "${method}" has no field "${expected.join('" or "')}"`
}

function filtered(method: string, event: WorkerEvent, filter: EventFilter): WorkerEvent {
  const shown = Object.entries(event).filter(([field]) => SHOWN_FIELD.test(field))
  const result: WorkerEvent = { ...event, ...filter.shown(Object.fromEntries(shown)) }
  for (const field of BASE64_FIELDS) {
    const encoded = event[field]
    if (typeof encoded === 'string') result[field] = filter.bytes(Buffer.from(encoded, 'base64')).toString('base64')
  }
  if (method === 'attach' && event.path) result.path = filter.file(event.path, event.contentType ?? '')
  return result
}
