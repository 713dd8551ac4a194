import { type Rule, defineRule } from '../../rule.ts'

export const reloadFailed: Rule = defineRule({
  code: 'RELOAD_FAILED',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Load again',
  means: 'The plugin cannot be switched off and on.',
  help: 'Register everything in `apply()`, on its own context or inside `ctx.effect()`, and keep no state in the module.',
  needs: ['reload'],
  judge({ reload: { hasEnded, errors, lostTools } }) {
    const start = 'Switched off and on again, the plugin'
    if (!hasEnded) return [{ message: `${start} hangs.` }]
    if (errors.length > 0)
      return errors.slice(0, 3).map(({ text, place }) => ({ message: `${start} fails: ${text}`, place }))
    return lostTools.length > 0 ? [{ message: `${start} has lost its tools: ${lostTools.join(', ')}` }] : []
  },
  passes: () => [{ message: 'works' }],
})
