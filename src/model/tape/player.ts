import type { ServerResponse } from 'node:http'
import { asPreciseAs } from '../../util/secrets.ts'
import { canonical } from '../../util/canonical.ts'
import type { ChatRequest } from '../chat.ts'
import { sendModelError } from '../server.ts'
import type { Exchange } from './file.ts'
import { Masking } from './mask.ts'
import { type Miss, explainMiss } from './miss.ts'
import { type MaskRules, keyOf, normalize, normalizeStored } from './normalize.ts'
import { sendReply } from './reply.ts'

const SECRET_NAME = /⟦secret\.[\w.-]+/g

export interface Track extends Exchange {
  /** The tape and the exchange's number in it. */
  label: string
  isUsed: boolean
}

/** One request, as it was compared, and the exchange that answered it. */
export interface JournalEntry {
  request: ChatRequest
  answeredBy: string | null
}

/** Answers from tapes, and from nothing else. Each exchange answers once. */
export class Player {
  readonly journal: JournalEntry[] = []
  readonly misses: Miss[] = []
  readonly #tracks: Track[] = []
  readonly #queues: Map<string, Track[]>
  readonly #rules: MaskRules
  #secretNames: Set<string> | undefined

  /** Each of `tapes` is let go of before the next is asked for. */
  constructor(tapes: Iterable<{ name: string; exchanges: Exchange[] }>, rules: MaskRules) {
    this.#rules = rules
    for (const { name, exchanges } of tapes) {
      const done = new Map<unknown, unknown>()
      for (const [at, { request, reply }] of exchanges.entries()) {
        const masking = new Masking({}, rules.patterns)
        this.#tracks.push({
          request: normalizeStored(request, masking, done),
          reply: masking.reply(reply, true),
          label: `${name} #${at + 1}`,
          isUsed: false,
        })
      }
    }
    this.#queues = Map.groupBy(this.#tracks, (track) => keyOf(track.request))
  }

  get unused(): Track[] {
    return this.#tracks.filter((track) => !track.isUsed)
  }

  get modelNames(): string[] {
    return [...new Set(this.#tracks.map((track) => track.request.model))]
  }

  /** A secret that the tapes do not name may stand on them as it is: earlier releases knew fewer kinds. */
  #asRecorded(request: ChatRequest, masking: Masking): ChatRequest {
    this.#secretNames ??= new Set(
      this.#tracks.flatMap((track) => JSON.stringify(track.request).match(SECRET_NAME) ?? []),
    )
    const isNamed = (placeholder: string): boolean =>
      this.#secretNames?.has(placeholder.match(SECRET_NAME)?.[0] ?? '') ?? false
    return canonical(request, (text) =>
      text.replace(/⟦secret\.[^⟧]+⟧/g, (placeholder) =>
        isNamed(placeholder) ? placeholder : masking.fill(placeholder),
      ),
    )
  }

  /** Returns the miss, if it was one. */
  answer(body: ChatRequest, response: ServerResponse, bearer?: string): Miss | undefined {
    const { request, masking } = normalize(body, this.#rules, bearer)
    const next = (asked: ChatRequest): Track | undefined => this.#queues.get(keyOf(asked))?.shift()
    // A tape of the first release has no fingerprints.
    const track =
      next(request) ??
      next(asPreciseAs({}, request)) ??
      next(this.#asRecorded(request, masking)) ??
      next(asPreciseAs({}, this.#asRecorded(request, masking)))
    if (track) {
      track.isUsed = true
      sendReply(masking.fill(track.reply), body.stream === true, response)
      this.journal.push({ request: track.request, answeredBy: track.label })
      return undefined
    }
    // 404, because DSH retries other failures for a quarter of a minute.
    sendModelError(response, 404, 'No exchange on the tape matches this request.')
    this.journal.push({ request, answeredBy: null })
    const miss = explainMiss(request, this.journal.length, this.#tracks)
    this.misses.push(miss)
    return miss
  }
}
