import { randomUUID } from 'node:crypto'
import { createServer } from 'node:http'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { onTestFinished } from 'vitest'
import { listen } from '../../src/util/http.ts'

/** A server on the official SDK with one tool, `forecast`, whose description can change while clients are connected. */
export async function startMcpServer(description = 'Tell the weather.', result = 'sunny') {
  const transports = new Map()
  const tools = []
  const server = await listen(
    createServer(async (request, response) => {
      let transport = transports.get(request.headers['mcp-session-id'])
      if (!transport) {
        const mcp = new McpServer({ name: 'weather', version: '1.0.0' })
        tools.push(mcp.registerTool('forecast', { description }, () => ({ content: [{ type: 'text', text: result }] })))
        transport = new StreamableHTTPServerTransport({
          sessionIdGenerator: randomUUID,
          onsessioninitialized: (id) => void transports.set(id, transport),
        })
        await mcp.connect(transport)
      }
      await transport.handleRequest(request, response)
    }),
  )
  const stop = () => server[Symbol.asyncDispose]()
  onTestFinished(stop)
  const config = { serverName: 'weather', transport: 'streamable-http', url: `http://127.0.0.1:${server.port}/mcp` }
  return {
    stop,
    row: `- insert: [{ id: weather, name: '@deepseek-ai/dsh-mcp-client', config: ${JSON.stringify(config)} }]\n`,
    describe(next) {
      description = next
      for (const tool of tools) tool.update({ description })
    },
  }
}
