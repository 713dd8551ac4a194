import { syntaxError } from '../../build/bundler.ts'
import type { Plugin } from '../../project/plugin.ts'
import { redactor } from '../../report/redactor.ts'
import { BOOT_FAILED } from '../../runtime/readiness.ts'
import { DevError, messageOf } from '../../util/errors.ts'
import type { Failure } from './events.ts'

/** What to tell the author of a start or a reload of `plugins` that threw `error`. */
export async function failureOf(error: unknown, plugins: readonly Plugin[]): Promise<Failure> {
  const { code, message, nextStep } =
    error instanceof DevError ? error : { code: 'UNEXPECTED', message: messageOf(error), nextStep: '' }
  // Node's own syntax errors, and missing imports, come with no position.
  const suspects = [BOOT_FAILED, 'RELOAD_FAILED'].includes(code) ? plugins : []
  const syntax = (await Promise.all(suspects.map((plugin) => syntaxError(plugin)))).find(Boolean)
  return { code, message: redactor.redact(syntax ?? message), nextStep: syntax ? '' : nextStep }
}
