import { type ToolDefinition, defineTool } from '@deepseek-ai/dsh-tools'
import { LOCALES } from './api.ts'
import type { Config } from './index.ts'
import { initWorkspace } from './init.ts'
import { refusing } from './refusals.ts'
import { readStatus } from './status.ts'

const place = {
  root: { type: 'string', required: true, description: 'One of the allowed roots, as an absolute path.' },
  destination: { type: 'string', required: true, description: "The workspace's folder, relative to the root." },
} as const

const output = {
  schema: { type: 'string' },
  render: (_args: unknown, text: string) => [{ type: 'text' as const, text }],
} as const

export function tools(config: Config): ToolDefinition[] {
  return [
    defineTool({
      name: 'recowork_init',
      description: 'Create a RecoWork workspace in a new or empty folder.',
      parameters: {
        ...place,
        template: { type: 'string', required: true, enum: config.templates },
        locale: { type: 'string', required: true, enum: LOCALES },
      },
      output,
      execute: async (args, { signal }) =>
        `Created ${await refusing(() => initWorkspace(config, args, signal))}. Read its AGENTS.md before working there.`,
    }),
    defineTool({
      name: 'recowork_status',
      description: "Read the start of a RecoWork workspace's key documents.",
      parameters: place,
      output,
      async execute(args) {
        const { path, template, locale, documents, missing } = await refusing(() => readStatus(config, args))
        const excerpts = documents.map(
          (excerpt) =>
            `--- ${excerpt.path}${excerpt.isCut ? ' (cut: read the file for the rest)' : ''}\n${excerpt.text}`,
        )
        return [
          `${path}: ${template}, ${locale}`,
          ...excerpts,
          ...missing.map((name) => `--- ${name} is missing`),
        ].join('\n\n')
      },
    }),
  ]
}
