import { type Rule, defineRule } from '../../rule.ts'

export const unloadHangs: Rule = defineRule({
  code: 'UNLOAD_HANGS',
  severity: 'error',
  waivable: false,
  subject: 'running',
  stages: ['host'],
  title: 'Unload',
  means: 'A disposer never returns.',
  help: 'Make every disposer return.',
  needs: ['unload'],
  judge: ({ unload }) =>
    unload.hasEnded ? [] : [{ message: `Unloading had not finished after ${unload.timeoutMs / 1000} s.` }],
})
