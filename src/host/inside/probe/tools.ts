import type { Context } from '@deepseek-ai/cordis'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { Tool, ToolCall, ToolResult } from '../../protocol/probe.ts'
import { need, presetIds, presetScope, sharedAgent } from './agents.ts'
import { withoutPage } from './approvals.ts'
import { executeTool, registeredTools } from '../internals/tool-service.ts'
import { FIRST_PARTY, knownSources } from '../observer/sources.ts'

/** Without a preset's scope, the registry shows none of the first-party tools. */
export async function toolsOfPreset(ctx: Context, preset?: string): Promise<Tool[]> {
  const { scope, dispose } = await presetScope(ctx, preset ?? need(ctx, 'agentPresets').defaultId)
  const tools = registeredTools(ctx, scope)
  await dispose()
  return tools
}

export async function findTool(
  ctx: Context,
  name: string,
  cwd: string,
): Promise<{ tool: Tool; preset: string } | { names: string[] }> {
  const names = new Set<string>()
  for (const preset of await presetIds(ctx)) {
    for (const tool of await toolsOfPreset(ctx, preset)) {
      if (tool.name === name) return { tool, preset }
      names.add(tool.name)
    }
  }
  // A plugin may give a tool to each agent as that is made.
  const preset = need(ctx, 'agentPresets').defaultId
  const ofAgent = registeredTools(ctx, await sharedAgent(ctx, preset, cwd))
  const tool = ofAgent.find((one) => one.name === name)
  return tool ? { tool, preset } : { names: [...names.union(new Set(ofAgent.map((one) => one.name)))] }
}

export async function callTool(ctx: Context, { name, args, cwd, ticket }: ToolCall): Promise<ToolResult> {
  const found = await findTool(ctx, name, cwd)
  if ('names' in found) return { isError: true, text: `There is no tool "${name}".` }
  const agent = await sharedAgent(ctx, found.preset, cwd)
  const run = (): ReturnType<typeof executeTool> => executeTool(ctx, agent, name, args)
  const { isError, content, value, error } = await withoutPage(agent, ticket, false, run)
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
