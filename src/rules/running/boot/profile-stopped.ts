import { type Rule, defineRule } from '../../rule.ts'
import { WITHOUT_WEB_SERVER, titleOf } from './occasions.ts'

const STOP_IT = 'A timer, a server, a socket or a process of the plugin keeps DSH alive. Stop it in ctx.effect().'

export const profileStopped: Rule = defineRule({
  code: 'PROFILE_STOPPED',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Profiles',
  means: 'The plugin stops the headless or SDK profile.',
  help: 'Ask for `webServer` inside `apply`, with `ctx.inject`. Stop timers and servers in `ctx.effect()`.',
  needs: ['profiles'],
  judge: ({ profiles }) =>
    profiles
      .filter(({ outcome }) => outcome !== 'answered')
      .map(({ profile, hostVersion, outcome, cause = `it ${outcome}`, place }) => ({
        title: titleOf(profile, ''),
        message: `DSH ${hostVersion} fails in its ${profile} profile with the plugin: ${cause}`,
        place,
        fix: outcome === 'never ends' ? STOP_IT : WITHOUT_WEB_SERVER,
      })),
  passes: ({ profiles }) =>
    profiles.map(({ profile }) => ({ title: titleOf(profile, ''), message: 'starts with the plugin in it' })),
})
