import { at } from '../../report/place.ts'
import { type Problem, type Rule, defineRule } from '../rule.ts'
import { isSurelyMissing, labelOf } from './absent-names.ts'
import type { AbsentName, ApiEvidence } from './evidence.ts'

const MOST_LISTED = 5

export const apiUnknown: Rule = defineRule({
  code: 'API_UNKNOWN',
  severity: 'warning',
  waivable: true,
  subject: 'api',
  stages: ['api'],
  title: 'API',
  means: 'A name is computed, or an import leads nowhere, so it could not be judged.',
  help: 'Write it as a constant, or test it.',
  needs: ['api'],
  judge: ({ api }) => [...api.absent.filter((one) => !isSurelyMissing(one)).map(unlisted), ...unreadable(api)],
  passes: ({ api }) => [{ message: `DSH ${api.hostVersion} has all that it uses: ${api.nameCount} names` }],
})

function unlisted(one: AbsentName): Problem {
  return {
    message: `Unknown: no host that dsh-dev knows lists the ${labelOf(one)}${at(one.place)}.`,
    place: one.place,
    fix:
      one.kind === 'method'
        ? `Compare it with "dsh-dev api ${one.name.split('.')[0]}".`
        : 'If another plugin brings it, name that under needs in dsh-dev.yml.',
  }
}

function unreadable(api: ApiEvidence): Problem[] {
  const all = [...new Set(api.unreadable.map(({ what, place }) => what + at(place)))]
  if (all.length === 0) return []
  const more = all.length > MOST_LISTED ? `, and ${all.length - MOST_LISTED} more` : ''
  return [
    {
      message: `Unknown, because it cannot be read from the code: ${all.slice(0, MOST_LISTED).join(', ')}${more}.`,
      place: api.unreadable.find(({ place }) => place)?.place,
      fix: 'Compare these with "dsh-dev api" yourself.',
    },
  ]
}
