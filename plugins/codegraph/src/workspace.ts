import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-sandbox-policy'

export const INDEX = '.codegraph/codegraph.db'

export interface Workspace {
  path: string
  /** Its own. The CLI would otherwise fall back on the index of a parent folder. */
  hasIndex: boolean
  /** The CLI runs outside the sandbox, so the session's permission is honoured here. */
  isReadOnly: boolean
}

export function workspaceOf(ctx: Context, agent: Agent | undefined): Workspace {
  const path = agent?.session.header.cwd
  if (!agent || !path) throw new Error('This session has no workspace.')
  const [folder, index] = ['.codegraph', INDEX].map((name) => lstatSync(join(path, name), { throwIfNoEntry: false }))
  if (folder?.isSymbolicLink() || index?.isSymbolicLink())
    throw new Error(`${INDEX} is behind a link, which could lead out of the workspace.`)
  const isReadOnly = ctx.get('sandboxPolicy')?.resolve({ session: agent.session }).mode === 'read-only'
  return { path, hasIndex: index !== undefined, isReadOnly }
}

export function capped(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit).toWellFormed()}\n[cut at ${limit} characters]` : text
}
