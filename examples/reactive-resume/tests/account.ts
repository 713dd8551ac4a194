import { once } from 'node:events'
import { createServer } from 'node:http'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import * as z from 'zod'

export const KEY = 'key-of-the-test-account'
export const RESUME_ID = 'resume-1'

const id = z.string()
const operation = z.object({
  op: z.enum(['add', 'replace', 'test', 'remove', 'move', 'copy']),
  path: z.string(),
  value: z.unknown().optional(),
})

const object = (properties) => ({ type: 'object', properties })
/** As long as the real one. */
const SCHEMA = object({
  basics: object({ headline: { type: 'string' } }),
  customSections: {
    items: { anyOf: [object({ title: { type: 'string' } }), object({ body: { description: 'x'.repeat(130_000) } })] },
  },
})

/** Stands in for an instance with one locked resume. Names, arguments and errors are those of Reactive Resume 5.2.7. */
export async function startAccount() {
  const resume = { isLocked: true, data: { basics: { name: 'Ada Lovelace', headline: 'Analyst' } } }
  const found = (args) => {
    if (args.id !== RESUME_ID) throw new Error('Error getting resume: Not Found')
    return resume
  }
  const tools = {
    list_resumes: [{}, () => [{ id: RESUME_ID, name: 'Main', isLocked: resume.isLocked }]],
    read_resume: [{ id }, (args) => found(args).data],
    delete_resume: [{ id }, (args) => ((found(args).isDeleted = true), 'deleted')],
    remove_application_document: [{ id }, () => 'removed'],
    lock_resume: [{ id }, (args) => ((found(args).isLocked = true), 'locked')],
    unlock_resume: [{ id }, (args) => ((found(args).isLocked = false), 'unlocked')],
    apply_resume_patch: [
      { id, operations: z.array(operation).min(1) },
      (args) => {
        if (found(args).isLocked) throw new Error('Error patching resume: RESUME_LOCKED')
        for (const { path, value } of args.operations) resume.data.basics[path.split('/')[2]] = value
        return `Applied ${args.operations.length} operation(s)`
      },
    ],
  }

  const server = createServer(async (request, response) => {
    if (request.url === '/.well-known/mcp/server-card.json') {
      return response.end(
        JSON.stringify({
          tools: Object.keys(tools).map((name) => ({ name })),
          resources: [{ uri: 'resume://_meta/schema' }],
        }),
      )
    }
    if (request.url !== '/mcp') return response.writeHead(404).end()
    if (request.headers['x-api-key'] !== KEY)
      return response.writeHead(401).end('{"id":null,"jsonrpc":"2.0","error":{"code":-32603,"message":"Unauthorized"}}')
    if (request.method !== 'POST') return response.writeHead(405).end()
    const mcp = new McpServer({ name: 'reactive-resume', version: '5.2.7' })
    for (const [name, [inputSchema, run]] of Object.entries(tools)) {
      mcp.registerTool(name, { description: name, inputSchema }, (args) => ({
        content: [{ type: 'text', text: JSON.stringify(run(args)) }],
      }))
    }
    mcp.registerResource('schema', 'resume://_meta/schema', {}, (uri) => ({
      contents: [{ uri: uri.href, text: JSON.stringify(SCHEMA) }],
    }))
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true })
    await mcp.connect(transport)
    await transport.handleRequest(request, response)
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  return { url, resume, options: { pluginConfig: { 'dsh-reactive-resume': { apiKey: KEY, url: `${url}/` } } } }
}
