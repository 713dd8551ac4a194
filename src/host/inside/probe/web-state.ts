import type { Context } from '@deepseek-ai/cordis'
import type { SettingsNamespace } from '@deepseek-ai/dsh-settings'
import type {} from '@deepseek-ai/dsh-workspace'
import { need } from './agents.ts'

// By the services, whose methods have outlasted the HTTP routes in front of them.

export async function addWorkspace(ctx: Context, path: string): Promise<void> {
  const workspaces = need(ctx, 'workspaceRegistry')
  if (!(await workspaces.resolveByPath(path))) await workspaces.create(path)
}

export function changeSettings(ctx: Context, section: string, values: object): Promise<void> {
  return need(ctx, 'settings').update(section as SettingsNamespace, values)
}

/** By section. */
export function readSettings(ctx: Context): Record<string, unknown> {
  return Object.fromEntries(
    need(ctx, 'settings')
      .describe()
      .map(({ ns, value }) => [ns, value]),
  )
}
