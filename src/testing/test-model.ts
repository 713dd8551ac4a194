import { existsSync } from 'node:fs'
import type { ServerResponse } from 'node:http'
import { basename } from 'node:path'
import { type ChatRequest, isRouteRequest } from '../model/chat.ts'
import { dialectOf } from '../model/dialect.ts'
import { refuseLoopbackInContainer } from '../model/docker-host.ts'
import { identifyModel } from '../model/endpoint.ts'
import { type Script, type ScriptedReply, answerFromScript, callOnRequest } from '../model/scripted.ts'
import { sendModelError } from '../model/server.ts'
import { readTape, removeTape, writeTape } from '../model/tape/file.ts'
import { describeUnused } from '../model/tape/miss.ts'
import type { MaskRules } from '../model/tape/normalize.ts'
import { Player } from '../model/tape/player.ts'
import { Recorder, type Upstream } from '../model/tape/recorder.ts'
import { requireFeature } from '../runtime/contract/proof.ts'
import type { Setup } from '../runtime/setup.ts'
import { badInput, messageOf } from '../util/errors.ts'
import { jsonText } from '../util/files.ts'
import { sendJson } from '../util/http.ts'
import { inContainer, variable } from '../util/variables.ts'
import {
  type Corpus,
  buildDigest,
  corpusDigest,
  corpusIn,
  noteReplay,
  readStamp,
  staleness,
  takeCorpus,
} from '../gates/corpus/corpus.ts'

export type ModelMode = 'replay' | 'record' | 'live'

export function modelMode(): ModelMode {
  const mode = variable('E2E_MODEL') ?? 'replay'
  if (mode === 'replay' || mode === 'record' || mode === 'live') return mode
  throw badInput('BAD_MODE', `E2E_MODEL is "${mode}".`, 'Set it to replay, record or live.')
}

/** What a test can do with its model. */
export interface Model {
  readonly mode: ModelMode
  /** Every chat request that the host has made. */
  readonly requests: ChatRequest[]
  /** Gives the model's replies in place of a tape: one for each step, or a function of the request. With none, `call TOOL JSON` runs that tool. */
  script(...replies: ScriptedReply[] | [Script]): void
  /** Answers what the plugin posts to another route of the model server, such as `/v1/systemone`, in place of a tape. */
  route(path: string, reply: object | ((body: never) => unknown)): void
}

export interface TapeOptions {
  path: string
  /** The command that records this test again. */
  recordCommand: string
  recordFrom?: string | undefined
  /** The plugin without this test's own options: what the stamp describes. */
  setup: Setup
  rules: MaskRules
}

const corpora = new Map<string, Promise<Corpus>>()

/** One boot for each worker, however many tests it runs. */
function currentCorpus(setup: Setup): Promise<Corpus> {
  const key = JSON.stringify([setup.plugin.dir, setup.host.surveyDir, buildDigest(setup)])
  const corpus = corpora.get(key) ?? takeCorpus(setup)
  corpora.set(key, corpus)
  return corpus
}

/** One test's model: a script, a tape, or the real one. */
export class TestModel implements Model {
  readonly mode: ModelMode
  readonly requests: ChatRequest[] = []
  /** What fails the test, whatever the page shows. */
  readonly faults: string[] = []
  readonly #options: TapeOptions
  readonly #upstream: Upstream
  readonly #recorder: Recorder
  #tape: { player: Player; checksum: string; corpus: Corpus } | undefined
  readonly #routes = new Map<string, object>()
  #script: Script | undefined
  #scripted: ScriptedReply[] = []
  #openRequests = 0

  constructor(options: TapeOptions) {
    this.#options = options
    this.mode = options.recordFrom ? 'record' : modelMode()
    const { baseUrl, namesOnServer, contextWindow } = options.setup.settings.model
    this.#upstream = {
      baseUrl: options.recordFrom ?? baseUrl,
      names: namesOnServer,
      contextWindow,
      apiKey: variable('LOCAL_API_KEY'),
    }
    this.#recorder = new Recorder(this.#upstream, options.rules)
  }

  /** Reads the tape and runs the corpus check for it, or finds out how the real server wants to be asked. */
  async open(): Promise<void> {
    const { path, setup, rules, recordCommand } = this.#options
    if (this.mode !== 'replay') {
      const { baseUrl, names } = this.#upstream
      const { name } = setup.settings.model
      this.#upstream.dialect = await dialectOf(setup.host, { baseUrl, name: names?.[name] ?? name })
      return
    }
    if (!existsSync(path)) return
    await requireFeature(setup.host, 'tapes')
    noteReplay(setup, path, undefined)
    const tape = readTape(path)
    const corpus = await currentCorpus(setup)
    const stale = staleness(tape, corpus, readStamp(setup))
    if (stale) {
      const diff = stale.diff || 'There is no stamp from that time to show what.'
      throw new Error(
        `What the model reads has changed since ${basename(path)} was recorded. [-stamped-] {+now+}\n${diff}\nRecord again with: ${recordCommand}`,
      )
    }
    this.#tape = { player: new Player([{ name: basename(path), ...tape }], rules), checksum: tape.checksum, corpus }
  }

  script(...replies: ScriptedReply[] | [Script]): void {
    const [first] = replies
    if (first === undefined || typeof first === 'function') {
      this.#script = first ?? callOnRequest
      return
    }
    this.#scripted.push(...(replies as ScriptedReply[]))
    this.#script = () => {
      const next = this.#scripted.shift()
      if (next === undefined) throw new Error('The model was asked for more replies than the test scripted.')
      return next
    }
  }

  route(path: string, reply: object): void {
    this.#routes.set(path, reply)
  }

  async answer(body: ChatRequest, response: ServerResponse): Promise<void> {
    if (!isRouteRequest(body)) this.requests.push(body)
    const record = `Record it with: ${this.#options.recordCommand}`
    this.#openRequests++
    try {
      const routed = isRouteRequest(body) ? this.#routes.get(body.route) : undefined
      if (routed) return sendJson(response, 200, typeof routed === 'function' ? await routed(body.body) : routed)
      if (this.#script && !isRouteRequest(body)) return await answerFromScript(this.#script, body, response)
      if (this.mode !== 'replay') {
        if (inContainer()) refuseLoopbackInContainer(this.#upstream.baseUrl)
        await this.#recorder.answer(body, response)
        const { failures, serverFaults } = this.#recorder
        this.faults.push(...failures.splice(0), ...(this.mode === 'record' ? serverFaults.splice(0) : []))
      } else if (this.#tape) {
        const miss = this.#tape.player.answer(body, response)
        if (miss) this.faults.push(`${miss.summary}\n${record}`)
      } else {
        throw new Error(
          `This test has no tape for DSH ${this.#options.setup.host.version} (${basename(this.#options.path)}) and scripts no ${isRouteRequest(body) ? `reply for ${body.route}` : 'replies'}.\n${record}`,
        )
      }
    } catch (error) {
      this.faults.push(messageOf(error))
      sendModelError(response, 404, messageOf(error))
    } finally {
      this.#openRequests--
    }
  }

  /** Whether a recorded request has yet to come, or a real reply has yet to end. */
  get isExpectingMore(): boolean {
    return this.#recorder.isBusy || (this.#tape?.player.unused.length ?? 0) > 0
  }

  /** Whether it has given every reply that it had, with no fault, and no request is waiting for one. */
  get isDone(): boolean {
    return this.faults.length === 0 && this.#openRequests === 0 && this.#scripted.length === 0 && !this.isExpectingMore
  }

  /** Files for the test's report. */
  attachments(): Record<string, string> {
    const { misses = [], journal } = this.#tape?.player ?? {}
    if (misses.length === 0) return {}
    const diff = [...misses.map((miss) => miss.report), `Record again with: ${this.#options.recordCommand}`].join(
      '\n\n',
    )
    return { 'tape-diff.txt': diff, 'tape-journal.json': jsonText(journal) }
  }

  /** Call once no more requests can come. Only a test that has passed so far saves a tape, or counts as a green replay. */
  async close(hasPassed: boolean, presets: string[]): Promise<void> {
    const { path, setup, recordCommand } = this.#options
    await this.#recorder.idle()
    if (!hasPassed || this.faults.length > 0) return
    const unused = this.#tape?.player.unused ?? []
    if (unused.length > 0) this.faults.push(`${describeUnused(unused)}\nRecord again with: ${recordCommand}`)
    if (this.#scripted.length > 0) this.faults.push(`${this.#scripted.length} scripted replies were never asked for.`)
    if (this.faults.length > 0) return
    if (this.#tape) noteReplay(setup, path, this.#tape)
    const { exchanges } = this.#recorder
    if (this.mode !== 'record') return
    // The test asks no real model any more, so an old tape could only fail it.
    if (exchanges.length === 0) {
      if (existsSync(path)) await removeTape(path)
      return
    }
    const recordedFrom = await identifyModel(this.#upstream, this.#recorder.modelName)
    await requireFeature(setup.host, 'tapes')
    await writeTape(path, {
      recordedFrom,
      host: setup.host.version,
      presets,
      corpus: corpusDigest(corpusIn(await currentCorpus(setup), presets)),
      exchanges,
    })
  }
}
