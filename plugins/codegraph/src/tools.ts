import type { Context } from '@deepseek-ai/cordis'
import { type ToolDefinition, defineTool } from '@deepseek-ai/dsh-tools'
import { codegraph } from './cli.ts'
import { catchUp } from './freshness.ts'
import { INDEX, type Workspace, capped, workspaceOf } from './workspace.ts'

const NO_INDEX = 'This workspace has no index. codegraph_init builds one.'
const INDEXING_MS = 15 * 60_000

const output = {
  schema: { type: 'string' },
  render: (_args: unknown, text: string) => [{ type: 'text' as const, text }],
} as const

async function status({ path, hasIndex }: Workspace, signal: AbortSignal): Promise<string> {
  if (!hasIndex) return NO_INDEX
  const {
    fileCount,
    nodeCount,
    edgeCount,
    languages,
    pendingChanges: pending,
  } = JSON.parse(await codegraph(['status', '--json'], path, signal))
  return [
    `${INDEX}: ${fileCount} files, ${nodeCount} symbols, ${edgeCount} edges (${languages.join(', ')}).`,
    `Not yet indexed: ${pending.added} added, ${pending.modified} modified, ${pending.removed} removed.`,
  ].join('\n')
}

export function indexTools(ctx: Context): ToolDefinition[] {
  const writer = (name: string, description: string, mayCreate: boolean): ToolDefinition => {
    return defineTool({
      name,
      description,
      parameters: {},
      output,
      timeoutMs: INDEXING_MS,
      async execute(_args, { agent, signal }) {
        const { path, hasIndex, isReadOnly } = workspaceOf(ctx, agent)
        if (isReadOnly) throw new Error('This session is read-only, and the index is written in the workspace.')
        if (!hasIndex && !mayCreate) throw new Error(NO_INDEX)
        await codegraph(hasIndex ? ['sync', '--quiet', path] : ['init', path], path, signal)
        return status(workspaceOf(ctx, agent), signal)
      },
    })
  }
  return [
    defineTool({
      name: 'codegraph_status',
      description: 'Tell whether the workspace has a code index, and how current it is.',
      parameters: {},
      output,
      execute: (_args, { agent, signal }) => status(workspaceOf(ctx, agent), signal),
    }),
    writer('codegraph_init', "Build the workspace's code index.", true),
    writer('codegraph_sync', 'Update the code index with the files that have changed.', false),
  ]
}

export function exploreTool(ctx: Context, maxChars: number): ToolDefinition {
  return defineTool({
    name: 'codegraph_explore',
    description:
      'Find code by a plain description or by symbol names. Returns its verbatim source and the call paths through it.',
    parameters: {
      query: { type: 'string', required: true, description: 'What to find, in words that the code would use.' },
    },
    output,
    timeoutMs: INDEXING_MS,
    async execute({ query }, { agent, signal }) {
      const workspace = workspaceOf(ctx, agent)
      const { path, hasIndex } = workspace
      if (!hasIndex) throw new Error(NO_INDEX)
      // Stale line numbers would cut the source in the wrong places.
      const warning = await catchUp(workspace, signal)
      return warning + capped(await codegraph(['explore', '--path', path, '--', query], path, signal), maxChars)
    },
  })
}
