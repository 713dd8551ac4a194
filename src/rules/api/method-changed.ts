import { at } from '../../report/place.ts'
import { type Rule, defineRule } from '../rule.ts'

export const methodChanged: Rule = defineRule({
  code: 'METHOD_CHANGED',
  severity: 'error',
  waivable: true,
  subject: 'api',
  stages: ['api'],
  title: 'API',
  means: "Your call does not fit the method's parameters.",
  help: 'See `dsh-dev api SERVICE.METHOD`.',
  needs: ['api'],
  judge: ({ api: { hostVersion, changedCalls } }) =>
    changedCalls.map(({ name, fault, fittingHost, place }) => ({
      message: `On DSH ${hostVersion}, unlike on ${fittingHost}, ${name} ${fault}${at(place)}.`,
      place,
      fix: `See "dsh-dev api ${name} --host-version ${hostVersion}".`,
    })),
})
