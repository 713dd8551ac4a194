// The tools service, which has changed its methods from host to host.
import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ScopeKey } from '@deepseek-ai/dsh-scope'
import type { ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import type { Tool } from '../../protocol/probe.ts'
import { importFromHost, need } from '../probe/agents.ts'

/** Each host has some of these. */
interface ToolService {
  /** Until 0.2.2. */
  schemas?(scope?: ScopeKey): Tool[]
  /** In 0.2.2: decides which of the tools with a condition an agent has now. */
  resolve?(step: object): Promise<{ dispose(): void }>
  /** From 0.2.3: the tools that a model is shown, which in the code preset is only run_code. */
  getAll?(scope?: ScopeKey): Tool[]
  /** From 0.2.3: the tools behind those. */
  registrations?: { getAll(scope?: ScopeKey): Tool[] }
  execute(input: object): Promise<ToolExecutionResult | { results: [{ result: ToolExecutionResult }] }>
}

function toolService(ctx: Context): ToolService {
  return need(ctx, 'tools') as unknown as ToolService
}

/** The tools that a scope has, whether or not the model is shown them. With no scope, the global ones. */
export function registeredTools(ctx: Context, scope?: ScopeKey): Tool[] {
  const tools = toolService(ctx)
  if (tools.schemas) return tools.schemas(scope)
  if (!tools.getAll) throw new Error('This host has no way to list its tools that dsh-dev knows.')
  const definitions = [...(tools.registrations?.getAll(scope) ?? []), ...tools.getAll(scope)]
  const schemas = definitions.map(({ name, description, parameters }) => ({ name, description, parameters }))
  return [...new Map(schemas.map((tool) => [tool.name, tool])).values()]
}

/**
 * Newer hosts fix an agent's tools at the start of each step, and pass them to all that the step does. Without them a
 * prompt lacks sections, and a tool with a condition is unknown. `work` gets them, under the keys that the host uses.
 */
export async function inStep<T>(
  ctx: Context,
  { scope, agent }: { scope: ScopeKey; agent?: Agent },
  work: (step: object) => Promise<T>,
): Promise<T> {
  const tools = toolService(ctx)
  if (tools.getAll) {
    const { ToolStep } = await importFromHost<ToolPipeline>(ctx, '@deepseek-ai/dsh-tools/pipeline')
    return work({ toolStep: ToolStep.capture(tools, scope) })
  }
  if (!tools.resolve || !agent) return work({})
  const modelSelection = need(ctx, 'agentDefaultModel').currentSelection()
  const toolSet = await tools.resolve({ agent, modelSelection, signal: new AbortController().signal })
  try {
    return await work({ modelSelection, toolSet })
  } finally {
    toolSet.dispose()
  }
}

interface ToolPipeline {
  ToolStep: { capture(tools: ToolService, scope: ScopeKey): object }
}

export function executeTool(ctx: Context, agent: Agent, name: string, args: unknown): Promise<ToolExecutionResult> {
  const id = randomUUID()
  // Older hosts take one call, and newer ones a list. Each reads its own fields of the input.
  const one = { callId: id, name, arguments: args }
  const calls = [{ type: 'tool-call', id, name, arguments: JSON.stringify(args) }]
  return inStep(ctx, { scope: agent, agent }, async (step) => {
    const { signal } = new AbortController()
    const outcome = await toolService(ctx).execute({ ...one, calls, ...step, agent, signal })
    return 'results' in outcome ? outcome.results[0].result : outcome
  })
}
