import type { Occasion } from '../../evidence.ts'

const TITLES: Record<Exclude<Occasion, 'start'>, string> = {
  unload: 'Unload',
  restart: 'Restart',
  'saved settings': 'Saved settings',
  removal: 'Remove',
  headless: 'Profile headless',
  sdk: 'Profile sdk',
}

/** The line of the report for what happened on that occasion. At the first start, each rule has its own. */
export function titleOf(occasion: Occasion, atStart: string): string {
  return occasion === 'start' ? atStart : TITLES[occasion]
}

export const WITHOUT_WEB_SERVER =
  "Correct that. If the plugin uses webServer, which this profile lacks, do so only inside ctx.inject(['webServer'], (web) => …) in apply(), and not through the plugin's own inject or ctx.get()."
