import { type ToolDefinition, defineTool } from '@deepseek-ai/dsh-tools'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { SCHEMA_URI, schemaToolName } from './guide.ts'

export interface Connection {
  serverName: string
  url: string
  headers: Record<string, string>
  toolCallTimeoutMs: number
}

/** DSH's MCP client bridges tools but no resources, and the server has no tool for its schema. */
export function schemaTool({ serverName, url, headers, toolCallTimeoutMs }: Connection): ToolDefinition {
  return defineTool({
    name: schemaToolName(serverName),
    description: `Read ${SCHEMA_URI}: the JSON Schema of a resume, for building patch paths.`,
    parameters: {},
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    async execute(_args, { signal }) {
      const client = new Client({ name: 'dsh-reactive-resume', version: '0.1.0' })
      const limits = { signal, timeout: toolCallTimeoutMs }
      try {
        await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }), limits)
        const { contents } = await client.readResource({ uri: SCHEMA_URI }, limits)
        return contents.map((content) => ('text' in content ? content.text : '')).join('')
      } finally {
        await client.close()
      }
    },
  })
}
