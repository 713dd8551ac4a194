import { type Rule, defineRule } from '../../rule.ts'

export const promptTooLong: Rule = defineRule({
  code: 'PROMPT_TOO_LONG',
  severity: 'warning',
  waivable: true,
  subject: 'running',
  stages: ['host', 'surface'],
  title: 'Prompt size',
  means: 'The prompt alone overflows the window.',
  help: 'Shorten what `dsh-dev surface` shows to cost most, or set `model.contextWindow` in dsh-dev.yml to that of your users.',
  needs: ['promptSizes'],
  judge: ({ promptSizes }) =>
    promptSizes
      .filter(({ tokens, window }) => tokens > window)
      .map(({ preset, tokens, window }) => ({
        message: `The prompt of the ${preset} preset is about ${tokens} tokens, so it alone overflows the window of ${window}.`,
      })),
})
