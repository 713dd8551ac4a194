import { unwatchFile, watchFile } from 'node:fs'
import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-tools'
import Schema from '@deepseek-ai/schemastery'
import { serveChannel } from 'dsh-dev-platform/kit'
import { printable, registeredTools, settle } from 'dsh-dev-platform/kit/drift'
import { CHANNEL, type Shown } from './channel.ts'
import { type Outcome, compare, trouble } from './compare.ts'

export const name = 'surface-watch'
export const inject = ['tools', 'systemPrompt']

export interface Config {
  baselinePath: string
  rebaselineOnDrift: boolean
  ignoreTools: string[]
  ignoreSources: string[]
  pluginDir: string
  ownBaselinePath: string
}

export const Config: Schema<Config> = Schema.object({
  baselinePath: Schema.string()
    .default('surface.json')
    .description("The baseline. A relative path starts at the profile's folder."),
  rebaselineOnDrift: Schema.boolean().default(false).description('After warning of a change, make it the baseline.'),
  ignoreTools: Schema.array(String)
    .default([])
    .description('Tools that are dynamic on purpose. * stands for anything.'),
  ignoreSources: Schema.array(String).default([]).description('Whole sources to leave out, as the reports name them.'),
  pluginDir: Schema.string().default('').description("The plugin's folder, if the baseline is a plugin's."),
  ownBaselinePath: Schema.string()
    .default('')
    .description('Where to keep a baseline that follows each change, while the other has none for this host.'),
})

/** tools/change comes in bursts of dozens, and a reload takes a tool away before it brings it back. */
const QUIET_MS = 750
const NOTHING: Outcome = { text: '', notices: [], nextStep: '' }

export function apply(ctx: Context, config: Config): void {
  const path = resolve(fileURLToPath(ctx.baseUrl ?? ''), config.baselinePath.replace(/^~(?=\/)/, homedir))
  let shown = NOTHING
  let dismissed: string[] = []
  let isDue = false
  const watched = new Set<string>()
  let timer: NodeJS.Timeout | undefined
  let isLooking = false
  let isStopped = false

  const toolsNow = (): string => JSON.stringify(registeredTools(ctx))
  const look = async (): Promise<void> => {
    await settle(ctx)
    if (isStopped || isLooking) return
    isLooking = true
    isDue = false
    const before = toolsNow()
    const outcome = await compare(ctx, config, path, watch).catch((error: Error) => trouble(error.message))
    isLooking = false
    if (isStopped) return
    if (isDue || toolsNow() !== before) schedule()
    if (!outcome && shown.isTrouble) shown = NOTHING
    if (!outcome) return
    // DSH shows nothing that is sent to its logger.
    if (outcome.text && outcome.text !== shown.text) console.error(`surface-watch: ${printable(outcome.text)}`)
    shown = { ...outcome, notices: outcome.notices.map((notice) => printable(notice)) }
    // A change that goes and comes again is news again.
    dismissed = dismissed.filter((notice) => shown.notices.includes(notice))
  }
  // Looking sets off tools/change itself.
  const schedule = (): void => {
    if (isLooking) return
    clearTimeout(timer)
    timer = setTimeout(() => void look().catch(() => {}), QUIET_MS).unref()
  }
  const onBaselineChange = (): void => {
    isDue = true
    schedule()
  }
  const watch = (file: string): void => {
    if (!watched.has(file) && !isStopped) watchFile(file, { interval: QUIET_MS, persistent: false }, onBaselineChange)
    watched.add(file)
  }
  const answer = (endpoint: string, payload: unknown): Shown => {
    if (endpoint === 'dismiss') dismissed.push(...shown.notices.filter((notice) => notice === payload))
    return { notices: shown.notices.filter((notice) => !dismissed.includes(notice)), nextStep: shown.nextStep }
  }

  ctx.on('tools/change', schedule, { global: true })
  ctx.effect(() => {
    schedule()
    return () => {
      isStopped = true
      clearTimeout(timer)
      for (const file of watched) unwatchFile(file, onBaselineChange)
    }
  })
  // Only the web profile has a page.
  ctx.inject(['connection', 'webServer'], (web) => serveChannel(web, CHANNEL, answer))
}
