import type { ZodType } from 'zod'
import { badInput, messageOf } from './errors.ts'
import { readText, withoutBom } from './files.ts'

/** Checks a file's content against its schema, naming the first field that is wrong. */
export function validate<T>(schema: ZodType<T>, value: unknown, path: string, nextStep: string): T {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const [issue] = result.error.issues
  const field = issue?.path.length ? `${issue.path.join('.')}: ` : ''
  throw badInput('BAD_FILE', `${path}: ${field}${issue?.message}.`, nextStep)
}

export function parseJson(text: string, path: string, nextStep: string): unknown {
  try {
    return JSON.parse(withoutBom(text))
  } catch (error) {
    const cause = /^<{7} /m.test(text) ? 'it holds a merge conflict' : messageOf(error).replace(/, (\.{3})?".*/s, '')
    throw badInput('BAD_JSON', `${path} is not valid JSON: ${cause}.`, nextStep)
  }
}

/** Refuses a file that a later release wrote, before its shape is taken for damage. */
export function refuseNewerFormat(value: unknown, known: number, path: string): void {
  const version = (value as { version?: unknown } | null)?.version
  if (typeof version === 'number' && version > known) {
    throw badInput(
      'NEWER_FORMAT',
      `${path} has format ${version}; this dsh-dev reads up to ${known}.`,
      'Update dsh-dev.',
    )
  }
}

/** One of our JSON formats, up to the version `newest`. Nothing if the file is not there. */
export function readStored<T>(schema: ZodType<T>, path: string, nextStep: string, newest = 1): T | undefined {
  const text = readText(path, 64)
  if (text === undefined) return undefined
  const content = parseJson(text, path, nextStep)
  refuseNewerFormat(content, newest, path)
  return validate(schema, content, path, nextStep)
}
