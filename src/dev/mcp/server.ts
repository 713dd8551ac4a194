import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import * as z from 'zod'
import { FIRST_PARTY } from '../../host/inside/observer/sources.ts'
import { redactor } from '../../report/redactor.ts'
import type { DevHandle } from '../server/control.ts'
import { DevError, messageOf } from '../../util/errors.ts'
import type { RunResult } from '../../util/process.ts'

export interface McpParts {
  /** The running dev server, which is started if there is none. */
  dev(): Promise<DevHandle>
  /** Runs one of dsh-dev's own commands on the plugin. */
  command(args: string[]): Promise<RunResult>
}

function text(value: unknown, isError = false): CallToolResult {
  return {
    isError,
    content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value, undefined, 2) }],
  }
}

export function createMcpServer({ dev, command }: McpParts, version: string): McpServer {
  const instructions =
    "Develops a DeepSeek Harness plugin. Its files are watched: edit, then wait_for_reload, then call_tool. Look up the host's API with api, and run check before publishing."
  const server = new McpServer({ name: 'dsh-dev', version }, { instructions })
  const tool = <Shape extends z.ZodRawShape>(
    name: string,
    description: string,
    shape: Shape,
    work: (args: z.infer<z.ZodObject<Shape>>) => Promise<CallToolResult>,
    readOnlyHint = true,
  ): void => {
    const run = (args: unknown): Promise<CallToolResult> =>
      work(args as never).catch((error: unknown) =>
        text(redactor.redact(`${messageOf(error)}\n${(error as Partial<DevError>).nextStep ?? ''}`.trim()), true),
      )
    server.registerTool(
      name,
      { description, inputSchema: z.object(shape) as z.ZodObject, annotations: { readOnlyHint } },
      run,
    )
  }
  const approve = z.boolean().optional().describe('Allow what is asked approval for. Otherwise it is refused.')
  const fromCommand = async (...args: string[]): Promise<CallToolResult> => {
    const { ok, output } = await command(args)
    return text(output, !ok)
  }

  tool(
    'status',
    'Whether the host runs the code on disk; the last build, what has been thrown since, and type errors.',
    {},
    async () => text(await (await dev()).ask('status')),
  )
  tool(
    'wait_for_reload',
    'Call after an edit. Waits until the host has the saved code, and gives the status. It fails if the build or the load did.',
    {},
    async () => {
      const status = await (await dev()).ask('settled')
      return text(status, status.state !== 'ready')
    },
  )
  tool(
    'call_tool',
    'Runs one tool in the host, with no model. Gives its result, and what the plugin printed or threw, with source lines.',
    { name: z.string(), arguments: z.record(z.string(), z.unknown()).optional(), approve },
    async (given) => {
      const handle = await dev()
      const { result, lines } = await handle.ask('call', given.name, given.arguments ?? {}, { approve: given.approve })
      return text([result.text, ...lines].join('\n'), result.isError)
    },
    false,
  )
  tool(
    'run_turn',
    'Sends a prompt through the agent loop. With no model server, "call TOOL {json}" makes the scripted model call that tool.',
    { prompt: z.string(), session: z.string().optional().describe('From an earlier turn, to go on with it.'), approve },
    async (given) => {
      const { result, lines } = await (await dev()).ask('turn', given.prompt, given.session, { approve: given.approve })
      return text({ ...result, printed: lines }, Boolean(result.failure))
    },
    false,
  )
  tool(
    'read_prompt',
    "What the model reads at the start of a session: sections, tools and skills. The host's own are only named, unless all is set.",
    { preset: z.string().optional(), all: z.boolean().optional() },
    async ({ preset, all }) => {
      const { id, sections, shown, skills } = await (await dev()).ask('prompt', preset)
      const brief = (items: { name: string; source: string }[]): unknown[] =>
        items.map((item) => (all || item.source !== FIRST_PARTY ? item : item.name))
      return text({ preset: id, sections: brief(sections), tools: brief(shown), skills: brief(skills) })
    },
  )
  tool(
    'logs',
    'The last lines that plugins have logged, printed or thrown.',
    {
      from: z.string().optional().describe('A row id, "output", "page" or "dev".'),
      count: z.int().min(1).max(1000).optional(),
    },
    async ({ from, count }) => {
      const entries = await (await dev()).ask('logs', from, count ?? 100)
      return text(entries.map((entry) => `${entry.level} [${entry.from}] ${entry.text}`).join('\n') || 'Nothing yet.')
    },
  )
  tool(
    'api',
    "Shows or searches the host's services, events, slots and types, with signatures and docs. With no name, lists them.",
    { name: z.string().optional(), diff: z.string().optional().describe('A host version to compare with.') },
    ({ name, diff }) => fromCommand('api', ...(diff ? [`--diff=${diff}`] : []), ...(name ? ['--', name] : [])),
  )
  tool(
    'check',
    'Packs the plugin and tries it as its users would. It takes ten seconds or more.',
    {},
    () => fromCommand('check'),
    false,
  )
  return server
}
