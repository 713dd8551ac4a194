import { resolve } from 'node:path'
import { badInput, unlessBroken } from '../util/errors.ts'
import { readText } from '../util/files.ts'
import { isInside } from '../util/paths.ts'
import { refuseNewerFormat, validate } from '../util/validate.ts'
import { parseYaml } from '../util/yaml.ts'
import * as z from '../vendor/zod.ts'

const pattern = z
  .string()
  .min(1)
  .refine(
    (source) => !/^\/.+\/[a-z]*$/s.test(source) || unlessBroken(() => patternOf(source)),
    'not a regular expression',
  )
const texts = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(pattern)).default([])
const call = z.preprocess(
  (value) => (typeof value === 'string' ? { tool: value } : value),
  z.strictObject({ tool: z.string(), args: z.record(z.string(), z.unknown()).default({}) }),
)
const calls = z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(call)).default([])

const caseSchema = z
  .strictObject({
    name: z.string().min(1),
    prompt: z.string().min(1),
    files: z.record(z.string(), z.string()).default({}),
    preset: z.string().optional(),
    calls,
    neverCalls: calls,
    says: texts,
    neverSays: texts,
    maxSteps: z.int().min(1).max(100).default(8),
  })
  .refine(
    (one) => [one.calls, one.neverCalls, one.says, one.neverSays].some(({ length }) => length > 0),
    'needs calls, neverCalls, says or neverSays',
  )

const fileSchema = z.strictObject({ version: z.literal(1).optional(), cases: z.array(caseSchema).min(1).max(1000) })

export type Case = z.infer<typeof caseSchema>

/** `/…/` is a regular expression. Anything else is a text to be contained, in any case. */
export function patternOf(expected: string): RegExp {
  const [, source, flags] = /^\/(.+)\/([a-z]*)$/s.exec(expected) ?? []
  return source ? new RegExp(source, flags) : new RegExp(expected.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i')
}

export function readCases(paths: string[]): Case[] {
  const cases = paths.flatMap((path) => {
    const text = readText(path, 4)
    if (text === undefined) throw badInput('NO_CASES', `${path} does not exist.`, 'Correct the path.')
    const content = parseYaml(text, path) ?? {}
    refuseNewerFormat(content, 1, path)
    return validate(fileSchema, content, path, 'docs/evaluate.md shows the form of a case.').cases
  })
  const repeated = cases.find(({ name }, at) => cases.findIndex((other) => other.name === name) !== at)
  if (repeated)
    throw badInput('SAME_NAME', `Two cases are called "${repeated.name}".`, 'Rename one: runs are compared by name.')
  const outside = cases
    .flatMap(({ files }) => Object.keys(files))
    .find((name) => !isInside('/workspace', resolve('/workspace', name)))
  if (outside) throw badInput('BAD_FILE', `The file ${outside} is outside the workspace.`, 'Give a relative path.')
  return cases
}
