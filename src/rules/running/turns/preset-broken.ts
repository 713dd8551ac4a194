import { type Rule, defineRule } from '../../rule.ts'

export const presetBroken: Rule = defineRule({
  code: 'PRESET_BROKEN',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Turns',
  means: 'No session can use a preset.',
  help: "Correct that row of the preset. Each row's package must be one that users get with the plugin.",
  needs: ['brokenPresets'],
  judge: ({ brokenPresets }) =>
    brokenPresets.map(({ id, cause, place }) => ({
      message: `No session can use the preset "${id}": ${cause}`,
      place,
    })),
})
