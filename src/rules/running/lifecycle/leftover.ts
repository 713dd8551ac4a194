import { at } from '../../../report/place.ts'
import type { Evidence } from '../../evidence.ts'
import { type Problem, type Rule, defineRule } from '../../rule.ts'

export const leftover: Rule = defineRule({
  code: 'LEFTOVER',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Unload',
  means: 'A route, timer, watcher, listener, thread, process, port or changed `fetch` outlives the plugin.',
  help: 'Start it inside `ctx.effect()`, and return a function that stops it.',
  needs: ['leftovers'],
  judge({ leftovers }) {
    // One line of the plugin's may have made several, and then the one that has lasted counts.
    const byLine = Map.groupBy(leftovers, ({ what, place }) => what + at(place))
    return [...byLine.values()].flatMap((same) => {
      const worst = same.find(({ kind }) => kind === 'lasting') ?? same[0]
      return worst ? [problemOf(worst)] : []
    })
  },
  passes: () => [{ message: 'leaves no route, timer, watcher, listener, process or port' }],
})

function problemOf({ what, kind, place }: Evidence['leftovers'][number]): Problem {
  const named = what + at(place)
  switch (kind) {
    case 'lasting':
      return { message: `Left after unload: ${named}.`, place }
    case 'waiting':
      return {
        message: `Still waiting after unload: ${named}. What it does when its time comes is not checked.`,
        place,
        severity: 'warning',
      }
    case 'on a session':
      return {
        message: `Left on open sessions after unload: ${named}.`,
        place,
        severity: 'warning',
        fix: "Keep its disposer in an effect of the plugin's own context too.",
      }
  }
}
