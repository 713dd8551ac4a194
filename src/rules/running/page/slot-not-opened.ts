import { type Rule, defineRule } from '../../rule.ts'

export const slotNotOpened: Rule = defineRule({
  code: 'SLOT_NOT_OPENED',
  severity: 'warning',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Slots',
  means: '`check` could not bring that slot up.',
  help: 'Open it in a browser test.',
  needs: ['pages'],
  judge: ({ pages }) =>
    pages
      .filter(({ locale, unopenedSlots }) => locale === 'en' && unopenedSlots.length > 0)
      .map(({ unopenedSlots }) => ({
        message: `Not tried, because check cannot bring it up: ${unopenedSlots.join(', ')}.`,
      })),
})
