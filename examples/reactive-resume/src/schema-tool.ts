import type { Context } from '@deepseek-ai/cordis'
import { type ToolDefinition, defineTool } from '@deepseek-ai/dsh-tools'
import { SCHEMA_URI, schemaToolName } from './guide.ts'
import { schemaAt } from './schema-part.ts'

export interface Connection {
  serverName: string
  url: string
  headers: Record<string, string>
  toolCallTimeoutMs: number
}

/** Before DSH 0.2, its MCP client reads no resources. */
async function readWithOwnClient(
  { url, headers, toolCallTimeoutMs }: Connection,
  signal: AbortSignal,
): Promise<unknown> {
  const { Client } = await import('@modelcontextprotocol/sdk/client/index.js')
  const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/sdk/client/streamableHttp.js')
  const client = new Client({ name: 'dsh-reactive-resume', version: '0.1.0' })
  const limits = { signal, timeout: toolCallTimeoutMs }
  try {
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }), limits)
    return await client.readResource({ uri: SCHEMA_URI }, limits)
  } finally {
    await client.close()
  }
}

export function schemaTool(ctx: Context, connection: Connection): ToolDefinition {
  return defineTool({
    name: schemaToolName(connection.serverName),
    description: `Read one part of ${SCHEMA_URI}, the JSON Schema of a resume, for building a patch.`,
    parameters: {
      path: { type: 'string', description: 'As in /sections/skills/items/0. Leave it out to list the parts.' },
    },
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    async execute({ path = '' }, execution) {
      const hostsReader = ctx.tools.get('read_mcp_resource')
      const { contents } = (await (hostsReader?.execute(
        { server: connection.serverName, uri: SCHEMA_URI },
        execution,
      ) ?? readWithOwnClient(connection, execution.signal))) as { contents: { text?: string }[] }
      return schemaAt(JSON.parse(contents.map(({ text = '' }) => text).join('')), path)
    },
  })
}
