import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { onTestFinished } from 'vitest'
import { CLI } from './machine.ts'

export async function connectMcp({ env }, cwd) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd, env, stderr: 'ignore' }),
  )
  onTestFinished(() => client.close())
  const use = async (name, args = {}) => {
    const { isError, content } = await client.callTool({ name, arguments: args })
    return `${isError ? 'error: ' : ''}${content[0].text}`
  }
  return { client, use }
}
