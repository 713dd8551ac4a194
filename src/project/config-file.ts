import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { badInput } from '../util/errors.ts'
import { readText } from '../util/files.ts'
import { nearest } from '../util/nearest.ts'
import { refuseNewerFormat, validate } from '../util/validate.ts'
import { parseYaml } from '../util/yaml.ts'
import * as z from '../vendor/zod.ts'
import { WAIVABLE } from './waivable.ts'

export const CONFIG_FILES: string[] = ['dsh-dev.yml', 'dsh-dev.yaml']

const pattern = z.string().refine((source) => {
  try {
    return Boolean(new RegExp(source))
  } catch {
    return false
  }
}, 'not a regular expression')

const expectation = z.strictObject({
  equals: z.string().optional(),
  contains: z.string().optional(),
  matches: pattern.optional(),
  error: z.boolean().optional(),
})

const call = z.strictObject({
  tool: z.string(),
  args: z.record(z.string(), z.unknown()).optional(),
  // A plain text is short for { contains: text }.
  expect: z.preprocess((value) => (typeof value === 'string' ? { contains: value } : value), expectation).optional(),
  timeout: z.number().positive().max(3600).optional(),
})

/** A tool call that dsh-dev.yml asks for, with what it should return. */
export type DeclaredCall = z.infer<typeof call>

const schema = z.strictObject({
  version: z.literal(1).optional(),
  hostVersion: z.string().optional().describe('The version of DSH to run on.'),
  hosts: z.array(z.string().min(1)).min(1).max(20).optional().describe('The versions of DSH that tests and CI run on.'),
  port: z.number().optional().describe("The Web UI's port."),
  startTimeout: z
    .number()
    .positive()
    .max(3600)
    .optional()
    .describe('Seconds without progress before a plugin counts as hung.'),
  model: z
    .strictObject({
      baseUrl: z.string().optional(),
      name: z.string().min(1).optional(),
      systemone: z.string().min(1).optional(),
      contextWindow: z.number().optional(),
      maxTokens: z.number().optional(),
    })
    .optional()
    .describe('The model server.'),
  env: z
    .array(z.string().regex(/^\w+$/, 'not the name of a variable'))
    .optional()
    .describe('Variables that throwaway homes and containers get too.'),
  calls: z.array(call).optional().describe('Tool calls that check and surface --probe run.'),
  ignoreTools: z.array(z.string()).optional().describe('Tools that the drift gate leaves out. * stands for anything.'),
  masks: z
    .record(z.string().regex(/^[\w-]+$/), pattern)
    .optional()
    .describe('Patterns, by name, that tapes do not compare.'),
  optionalServices: z.array(z.string()).optional().describe('Services that a nested inject may wait for in vain.'),
  waive: z
    .record(z.string(), z.string('give the reason, as in CODE: why it is meant').trim().min(1, 'give the reason'))
    .superRefine((table, issues) => {
      for (const code of Object.keys(table).filter((one) => !WAIVABLE.includes(one)))
        issues.addIssue({
          code: 'custom',
          path: [code],
          message: `no code that can be waived; the nearest is ${nearest(code, WAIVABLE, 1)}`,
        })
    })
    .optional()
    .describe('Findings that only warn, by code, each with the reason.'),
  needs: z.array(z.string().min(1)).max(100).optional().describe('Bundles that this one cannot do without.'),
  companions: z.array(z.string().min(1)).optional().describe('Bundles that are added beside the plugin for comfort.'),
  config: z.record(z.string(), z.record(z.string(), z.unknown())).optional().describe('Config values, by row id.'),
})

const MOST_KEYS = 10_000

export type ConfigFile = z.infer<typeof schema>

/** For editors. */
export function configJsonSchema(waivable: string[]): object {
  return z.toJSONSchema(schema, {
    target: 'draft-7',
    override({ jsonSchema, path }) {
      const { properties } = jsonSchema
      if (path.join() === 'properties,waive') jsonSchema.propertyNames = { enum: waivable }
      if (properties?.expect)
        properties.expect = { anyOf: [{ type: 'string' }, properties.expect as typeof jsonSchema] }
    },
  })
}

export function configPath(dir: string): string | undefined {
  const [path, second] = CONFIG_FILES.map((name) => join(dir, name)).filter((candidate) => existsSync(candidate))
  if (!second) return path
  throw badInput('TWO_CONFIG_FILES', `${dir} has both ${CONFIG_FILES.join(' and ')}.`, 'Keep one of them.')
}

export function readConfigFile(dir: string): ConfigFile {
  const path = configPath(dir)
  if (!path) return {}
  const content = parseYaml(readText(path, 1) ?? '', path) ?? {}
  refuseNewerFormat(content, 1, path)
  if (countKeys(content) > MOST_KEYS)
    throw badInput(
      'FILE_TOO_LARGE',
      `${path} has over ${MOST_KEYS} keys.`,
      'Keep data in a file that the plugin reads.',
    )
  return validate(schema, withoutEmptyKeys(content), path, 'docs/configuration.md lists the keys.')
}

function countKeys(content: unknown): number {
  let count = 0
  const values = new Set([content])
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue
    if (!Array.isArray(value)) count += Object.keys(value).length
    for (const inner of Object.values(value)) values.add(inner)
  }
  return count
}

/** A key whose entries are all commented out reads as null, and means "not set". */
function withoutEmptyKeys(content: unknown): unknown {
  if (typeof content !== 'object' || Array.isArray(content)) return content
  return Object.fromEntries(Object.entries(content as object).filter(([, value]) => value !== null))
}
