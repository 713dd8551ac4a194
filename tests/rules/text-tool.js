import { defineTool } from '@deepseek-ai/dsh-tools'

/** A tool with one optional argument, `text`, whose result is what `run` returns. */
export function textTool(name, run, description = `The ${name} tool.`) {
  return defineTool({
    name,
    description,
    parameters: { text: { type: 'string' } },
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    execute: async (args) => run(args),
  })
}
