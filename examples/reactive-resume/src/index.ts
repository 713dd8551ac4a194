import type { Context } from '@deepseek-ai/cordis'
import * as McpClient from '@deepseek-ai/dsh-mcp-client'
import type {} from '@deepseek-ai/dsh-system-prompt'
import Schema from '@deepseek-ai/schemastery'
import { guide } from './guide.ts'
import { schemaTool } from './schema-tool.ts'

export const name = 'dsh-reactive-resume'
export const inject = ['tools', 'systemPrompt']

export interface Config {
  apiKey?: string
  url: string
  serverName: string
  toolCallTimeoutMs: number
  confirmDeletions: boolean
}

export const Config: Schema<Config> = Schema.object({
  // Required, but not by the schema: that would stop the whole host from the moment the plugin is added.
  apiKey: Schema.string().role('secret').description('Required. An API key of the account.'),
  url: Schema.string().default('https://rxresu.me').description("The instance's origin."),
  serverName: Schema.string().default('resume').description('Tools are named mcp__<serverName>__<tool>.'),
  toolCallTimeoutMs: Schema.natural().default(60_000),
  confirmDeletions: Schema.boolean().default(true).description('Ask the user before a tool deletes anything.'),
})

const NO_KEY = `${name} is idle: it needs apiKey. Make a key in Reactive Resume's settings, and add this to the profile's cordis.patch.yml:
- { id: ${name}, config: { apiKey: YOUR_KEY } }`

export async function apply(
  ctx: Context,
  { apiKey, url, serverName, toolCallTimeoutMs, confirmDeletions }: Config,
): Promise<void> {
  // DSH shows nothing that is sent to its logger.
  if (!apiKey?.trim()) return console.error(NO_KEY)
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
    throw new Error(`url is "${url}". Write it like https://rxresu.me.`)
  const endpoint = `${url.replace(/(\/mcp)?\/*$/, '')}/mcp`
  const connection = { serverName, url: endpoint, headers: { 'x-api-key': apiKey.trim() }, toolCallTimeoutMs }
  try {
    await ctx.plugin(McpClient, { ...connection, transport: 'streamable-http', failOnStartupError: true })
  } catch (error) {
    const { cause = error } = error as Error
    const { code, status } = cause as { code?: unknown; status?: unknown }
    const isRefusal = [code, status].includes(401) || /unauthorized/i.test(String(cause))
    throw new Error(isRefusal ? `${endpoint} refuses the apiKey.` : `${endpoint} cannot be used: ${String(cause)}`)
  }
  ctx.tools.register(schemaTool(ctx, connection))
  ctx.on('tools/pre-execute', async (call, next) => {
    const isDeletion =
      call.name.startsWith(`mcp__${serverName}__`) && /_(delete|remove)_/.test(call.name.slice(serverName.length + 6))
    const decision = await next()
    return isDeletion && confirmDeletions && decision.kind === 'allow'
      ? { kind: 'ask', reason: 'Reactive Resume cannot undo this.' }
      : decision
  })
  ctx.systemPrompt.section({ name: `${name}:${serverName}`, order: 150, text: guide(serverName) })
}
