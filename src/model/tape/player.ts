import type { ServerResponse } from 'node:http'
import { stripFingerprints } from '../../util/secrets.ts'
import { canonical } from '../../util/canonical.ts'
import type { ChatRequest } from '../chat.ts'
import { sendModelError } from '../server.ts'
import type { Exchange } from './file.ts'
import { Masking } from './mask.ts'
import { type Miss, type ReplayEntry, explainMiss } from './miss.ts'
import { type MaskRules, keyOf, normalize, normalizeStored } from './normalize.ts'
import { sendReply } from './reply.ts'

const SECRET_NAME = /⟦secret\.[\w.-]+/g

/** One request, as it was compared, and the exchange that answered it. */
export interface JournalEntry {
  request: ChatRequest
  answeredBy: string | null
}

/** Answers requests from tapes only. Each recorded exchange is used once. */
export class Player {
  readonly journal: JournalEntry[] = []
  readonly misses: Miss[] = []
  readonly #entries: ReplayEntry[] = []
  readonly #queues: Map<string, ReplayEntry[]>
  readonly #rules: MaskRules
  #secretNames: Set<string> | undefined

  /** `tapes` may be lazy, so that only one parsed tape is in memory at a time. */
  constructor(tapes: Iterable<{ name: string; exchanges: Exchange[] }>, rules: MaskRules) {
    this.#rules = rules
    for (const { name, exchanges } of tapes) {
      const done = new Map<unknown, unknown>()
      for (const [at, { request, reply }] of exchanges.entries()) {
        const masking = new Masking({}, rules.patterns)
        this.#entries.push({
          request: normalizeStored(request, masking, done),
          reply: masking.reply(reply, true),
          label: `${name} #${at + 1}`,
          isUsed: false,
        })
      }
    }
    this.#queues = Map.groupBy(this.#entries, (entry) => keyOf(entry.request))
  }

  get unused(): ReplayEntry[] {
    return this.#entries.filter((entry) => !entry.isUsed)
  }

  get modelNames(): string[] {
    return [...new Set(this.#entries.map((entry) => entry.request.model))]
  }

  /** A value that was not known to be a secret when the tape was recorded stands on it unmasked. */
  #withUnnamedSecretsUnmasked(request: ChatRequest, masking: Masking): ChatRequest {
    this.#secretNames ??= new Set(
      this.#entries.flatMap((entry) => JSON.stringify(entry.request).match(SECRET_NAME) ?? []),
    )
    const isNamed = (placeholder: string): boolean =>
      this.#secretNames?.has(placeholder.match(SECRET_NAME)?.[0] ?? '') ?? false
    return canonical(request, (text) =>
      text.replace(/⟦secret\.[^⟧]+⟧/g, (placeholder) =>
        isNamed(placeholder) ? placeholder : masking.fill(placeholder),
      ),
    )
  }

  /**
   * A tape may mask less than this run does: it may lack fingerprints, or a secret. That cannot be mended as it is read,
   * because a run's secrets are known only with its requests. So the request is tried in each form.
   */
  #takeMatch(request: ChatRequest, masking: Masking): ReplayEntry | undefined {
    const take = (form: ChatRequest): ReplayEntry | undefined => this.#queues.get(keyOf(form))?.shift()
    const match = take(request) ?? take(stripFingerprints(request))
    if (match) return match
    const unmasked = this.#withUnnamedSecretsUnmasked(request, masking)
    return take(unmasked) ?? take(stripFingerprints(unmasked))
  }

  /** Returns the miss, if it was one. */
  answer(body: ChatRequest, response: ServerResponse, bearer?: string): Miss | undefined {
    const { request, masking } = normalize(body, this.#rules, bearer)
    const entry = this.#takeMatch(request, masking)
    if (entry) {
      entry.isUsed = true
      sendReply(masking.fill(entry.reply), body.stream === true, response)
      this.journal.push({ request: entry.request, answeredBy: entry.label })
      return undefined
    }
    // 404, because DSH retries other failures for a quarter of a minute.
    sendModelError(response, 404, 'No exchange on the tape matches this request.')
    this.journal.push({ request, answeredBy: null })
    const miss = explainMiss(request, this.journal.length, this.#entries)
    this.misses.push(miss)
    return miss
  }
}
