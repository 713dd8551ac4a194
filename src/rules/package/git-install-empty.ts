import { at } from '../../report/place.ts'
import { type Rule, defineRule } from '../rule.ts'
import type { GitInstall } from './evidence.ts'

export const gitInstallEmpty: Rule = defineRule({
  code: 'GIT_INSTALL_EMPTY',
  severity: 'error',
  waivable: true,
  subject: 'package',
  stages: ['package'],
  title: 'Git install',
  means: 'An install from git has no code.',
  help: 'Build in a `prepare` script, commit the output, or offer only the published package.',
  needs: ['gitInstalls'],
  judge: ({ gitInstalls }) =>
    gitInstalls.flatMap((install) => {
      const cause = causeOf(install)
      return cause
        ? [{ message: `The install from git that is offered${at(install.offer)} ${cause}`, place: install.offer }]
        : []
    }),
  passes: ({ gitInstalls }) =>
    gitInstalls.map(({ isBuilt, scripts: [script] }) => {
      const asks = script ? `; pnpm asks users to allow its "${script}" script` : ''
      return { message: (isBuilt ? 'builds' : 'has all its code') + asks }
    }),
})

function causeOf({ failedScript, missing }: GitInstall): string | undefined {
  if (failedScript) return `fails in its "${failedScript.name}" script: ${failedScript.output}`
  if (missing.length === 0) return undefined
  return `lacks ${missing.slice(0, 3).join(', ')}: that is not committed, and no "prepare" script makes it.`
}
