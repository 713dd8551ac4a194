import { type Rule, defineRule } from '../../rule.ts'

export const settingsLost: Rule = defineRule({
  code: 'SETTINGS_LOST',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Saved settings',
  means: 'A saved setting is gone after a restart.',
  help: "Keep it with the host's settings or storage service, and do not write the defaults over it at the start.",
  needs: ['savedSettings'],
  judge: ({ savedSettings }) =>
    savedSettings
      .filter(({ isKept }) => !isKept)
      .map(({ label, slot }) => ({
        message: `What is saved in the first field of "${label}", in ${slot}, is gone after a restart.`,
      })),
  passes: ({ savedSettings }) => (savedSettings.length > 0 ? [{ message: 'survive a restart' }] : []),
})
