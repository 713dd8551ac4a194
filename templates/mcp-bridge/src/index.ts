import { fileURLToPath } from 'node:url'
import type { Context } from '@deepseek-ai/cordis'
import * as McpClient from '@deepseek-ai/dsh-mcp-client'
import type {} from '@deepseek-ai/dsh-system-prompt'
import Schema from '@deepseek-ai/schemastery'

export const name = 'dsh-my-plugin'
export const inject = ['tools', 'systemPrompt']

export interface Config {
  serverName: string
}

export const Config: Schema<Config> = Schema.object({
  serverName: Schema.string().default('my-plugin').description('Tools are named mcp__<serverName>__<tool>.'),
})

export async function apply(ctx: Context, { serverName }: Config): Promise<void> {
  // For a remote server, use { transport: 'streamable-http', url, headers } and delete server.ts.
  await ctx.plugin(McpClient, {
    serverName,
    transport: 'stdio',
    command: process.execPath,
    args: [fileURLToPath(new URL('server.js', import.meta.url))],
    env: {},
    cwd: '',
    toolCallTimeoutMs: 60_000,
    // Without this, a server that is down looks like a server with no tools.
    failOnStartupError: true,
  })

  ctx.systemPrompt.section({
    name: 'dsh-my-plugin:guide',
    order: 150,
    text: `Use mcp__${serverName}__add for sums rather than working them out yourself.`,
  })
}
