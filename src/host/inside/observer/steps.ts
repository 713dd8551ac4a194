import { hash } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { GenerateOptions } from '@deepseek-ai/dsh-llm'
import type { PromptAssembly } from '@deepseek-ai/dsh-system-prompt'
import type {} from '@deepseek-ai/dsh-tools'
import type { SessionEvent } from '../../protocol/probe.ts'
import type { RequestPart } from '../../protocol/trace.ts'
import { filledSections } from './sections.ts'
import { FIRST_PARTY, knownSources } from './sources.ts'
import { emit } from './stream.ts'
import { rootOf } from '../internals/fibers.ts'
import { onPrompt } from '../internals/prompts.ts'

const TRACED_EVENTS = /^(turn\/(start|end)|(user|assistant)\/message|tool\/(call|result)|approval\/(asked|decided))$/

/** Reports each request to the model as its parts, and what came of it. Only what is new travels. */
export function traceSteps(ctx: Context): void {
  const root = rootOf(ctx)
  const assemblies = new Map<string, PromptAssembly>()
  const earlier = new Map<string, string[]>()
  const sent = new Set<string>()
  const ofMessage = new WeakMap<object, RequestPart[]>()
  const everywhere = { global: true, prepend: true }
  onPrompt(ctx, (sessionId, assembly) => assemblies.set(sessionId, assembly))
  root.on(
    'llm/stream',
    (request, next) => {
      const { sessionId, purpose, model, system, tools = [], messages } = request
      if (!sessionId || purpose) return next()
      const sectionsOf = (text: string): RequestPart[] => sectionParts(text, assemblies.get(sessionId))
      const ofMessages = messages.flatMap((message) => {
        const parts =
          ofMessage.get(message) ??
          (message.role === 'system' ? sectionsOf(messageText(message)) : [messagePart(message)])
        if (Object.isFrozen(message)) ofMessage.set(message, parts)
        return parts
      })
      const head = ofMessages.findIndex(({ kind }) => kind === 'message')
      const ofTools = tools.map((tool) =>
        part('tool', tool.name, knownSources()?.tools.get(tool.name), JSON.stringify(tool, undefined, 2)),
      )
      const parts = [...sectionsOf(system ?? ''), ...ofMessages.toSpliced(Math.max(head, 0), 0, ...ofTools)]
      const before = earlier.get(sessionId) ?? []
      const ids = parts.map(({ id }) => id)
      const differsAt = ids.findIndex((id, at) => id !== before[at])
      const kept = differsAt < 0 ? ids.length : differsAt
      const fresh = parts.slice(kept).filter(({ id }) => !sent.has(id))
      for (const { id } of fresh) sent.add(id)
      earlier.set(sessionId, ids)
      const step = { sessionId, time: Date.now(), model, kept, added: ids.slice(kept), fresh }
      emit({ type: 'step', step })
      return next()
    },
    everywhere,
  )
  root.on(
    'tools/execute',
    ({ agent, name, arguments: args }, next) => {
      if (agent) emit({ type: 'tool-ran', sessionId: agent.id, run: { tool: name, args } })
      return next()
    },
    everywhere,
  )
  root.on(
    'session/event',
    (session, event) => {
      if (TRACED_EVENTS.test(event.type))
        emit({ type: 'session-event', sessionId: session.id, event: event as SessionEvent })
    },
    { global: true },
  )
}

function part(kind: RequestPart['kind'], name: string, source: string | undefined, text: string): RequestPart {
  return {
    id: hash('sha1', `${kind} ${name} ${text}`, 'base64url').slice(0, 12),
    kind,
    name,
    source: source ?? FIRST_PARTY,
    text,
  }
}

type Message = GenerateOptions['messages'][number]

function messageText({ content }: Message): string {
  return content.map((block) => (block.type === 'text' ? block.text : JSON.stringify(block, undefined, 2))).join('\n')
}

function messagePart(message: Message): RequestPart {
  const { kind = message.role, plugin } = (message.source ?? {}) as { kind?: string; plugin?: string }
  return part('message', message.role, plugin ?? kind, messageText(message))
}

/** The very text that is sent, cut where each section lies in it. */
function sectionParts(text: string, assembly: PromptAssembly | undefined): RequestPart[] {
  const parts: RequestPart[] = []
  let at = 0
  const takeGap = (end: number): unknown =>
    text.slice(at, end).trim() && parts.push(part('section', '(no section)', 'unknown', text.slice(at, end)))
  for (const [name, untrimmed] of Object.entries(assembly ? filledSections(assembly) : {})) {
    // Newer hosts trim each section.
    const own = text.includes(untrimmed, at) ? untrimmed : untrimmed.trim()
    const start = text.indexOf(own, at)
    if (start < 0) continue
    takeGap(start)
    parts.push(part('section', name, knownSources()?.sections.get(name), own))
    at = start + own.length
  }
  takeGap(text.length)
  return parts
}
