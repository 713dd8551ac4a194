import { once } from 'node:events'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type UserMessage, createUserMessage } from '@deepseek-ai/dsh-llm'
import { codegraph } from './cli.ts'
import { catchUp } from './freshness.ts'
import { capped, workspaceOf } from './workspace.ts'

/** The user is waiting for the first word. */
const PATIENCE_MS = 5000
const LONGEST_QUERY = 2000

/** From format 4 on, a session's log refuses the one kind that all plugins shared. */
function ownSource({ session }: Agent): UserMessage['source'] {
  const source =
    Number(session.header.version) < 4 ? { kind: 'plugin', plugin: 'dsh-codegraph' } : { kind: 'plugin:dsh-codegraph' }
  return source as UserMessage['source']
}

/** Follows each of the user's prompts with the symbols that it seems to be about. */
export function frontload(ctx: Context, maxChars: number): void {
  const contextFor = async (
    agent: Agent,
    messages: UserMessage[],
    signal: AbortSignal,
  ): Promise<string | undefined> => {
    const blocks = messages.filter(({ source }) => source.kind === 'user').flatMap(({ content }) => content)
    const prompt = blocks
      .map((block) => (block.type === 'text' ? block.text : ''))
      .join(' ')
      .trim()
    if (!prompt || !agent.session.header.cwd) return undefined
    const workspace = workspaceOf(ctx, agent)
    const { path, hasIndex } = workspace
    if (!hasIndex) return undefined
    const impatient = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)])
    // A sync that takes too long goes on, so that the next prompt has its hint.
    const warning = await Promise.race([catchUp(workspace, signal), once(impatient, 'abort').then(() => '')])
    impatient.throwIfAborted()
    const args = ['context', '--path', path, '--no-code', '--', prompt.slice(0, LONGEST_QUERY)]
    const found = await codegraph(args, path, AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]))
    const symbols = /^### Entry Points[^]*/m.exec(found)?.[0]
    return (
      symbols &&
      `${warning}CodeGraph found these in the workspace. codegraph_explore shows their source.\n\n${capped(symbols, maxChars)}`
    )
  }

  ctx.on('agent/pre-step', async ({ agent, messages, signal }, next) => {
    const decision = await next()
    if (decision.kind === 'reject') return decision
    // A hint that cannot be had must not cost the turn.
    const text = await contextFor(agent, messages, signal).catch((error: unknown) => void ctx.logger.warn(error))
    if (!text) return decision
    const hint = createUserMessage({
      content: [{ type: 'text', text }],
      source: ownSource(agent),
    })
    return { ...decision, messages: [...decision.messages, hint] }
  })
}
