import { at } from '../../report/place.ts'
import { type Rule, defineRule } from '../rule.ts'

/** These two hold no state, and DSH's own packages list them as dependencies. */
const SAFE_TO_COPY = new Set(['@deepseek-ai/schemastery', '@deepseek-ai/cosmokit'])

export const hostDependency: Rule = defineRule({
  code: 'HOST_DEPENDENCY',
  severity: 'error',
  waivable: true,
  subject: 'package',
  stages: ['package'],
  title: 'DSH packages',
  means: 'Users would get a second copy of a DSH package.',
  help: 'Make it an optional peer dependency.',
  needs: ['dependencies'],
  judge: ({ dependencies }) =>
    dependencies
      .filter(({ name, isPeer }) => !isPeer && name.startsWith('@deepseek-ai/') && !SAFE_TO_COPY.has(name))
      .map(({ name, place }) => ({
        message: `${name} is in dependencies${at(place)}, so users would get a second copy beside the host's.`,
        place,
      })),
  passes: () => [{ message: 'come from the host' }],
})
