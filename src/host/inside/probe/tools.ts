import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { CallId, ContentBlock } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-tools'
import type { Tool, ToolCall, ToolResult } from '../../protocol/probe.ts'
import { need, presetIds, presetScope, sharedAgent } from './agents.ts'
import { withoutPage } from './approvals.ts'
import { FIRST_PARTY, knownSources } from '../observer/sources.ts'

/** Without a preset's scope, the registry shows none of the first-party tools. */
export async function toolsOfPreset(ctx: Context, preset?: string): Promise<Tool[]> {
  const { scope, dispose } = await presetScope(ctx, preset ?? need(ctx, 'agentPresets').defaultId)
  const tools = need(ctx, 'tools').schemas(scope) as Tool[]
  await dispose()
  return tools
}

export async function findTool(
  ctx: Context,
  name: string,
): Promise<{ tool: Tool; preset: string } | { names: string[] }> {
  const names = new Set<string>()
  for (const preset of await presetIds(ctx)) {
    for (const tool of await toolsOfPreset(ctx, preset)) {
      if (tool.name === name) return { tool, preset }
      names.add(tool.name)
    }
  }
  return { names: [...names] }
}

export async function callTool(ctx: Context, { name, args, cwd, ticket }: ToolCall): Promise<ToolResult> {
  const found = await findTool(ctx, name)
  if ('names' in found) return { isError: true, text: `There is no tool "${name}".` }
  const agent = await sharedAgent(ctx, found.preset, cwd)
  const call = { callId: randomUUID() as CallId, name, arguments: args, agent, signal: new AbortController().signal }
  const { isError, content, value, error } = await withoutPage(agent, ticket, false, () =>
    need(ctx, 'tools').execute(call),
  )
  return { isError, text: textOf(content), value, code: error?.info?.code }
}

export function textOf(content: readonly ContentBlock[]): string {
  return content.map((block) => (block.type === 'text' ? block.text : `[${block.type}]`)).join('\n')
}

export async function allTools(ctx: Context): Promise<(Tool & { source: string })[]> {
  const tools = new Map<string, Tool>()
  for (const preset of await presetIds(ctx))
    for (const tool of await toolsOfPreset(ctx, preset)) if (!tools.has(tool.name)) tools.set(tool.name, tool)
  return [...tools.values()].map((tool) => ({ ...tool, source: knownSources()?.tools.get(tool.name) ?? FIRST_PARTY }))
}
