import { homedir } from 'node:os'
import type { Context } from '@deepseek-ai/cordis'
import {
  driftFromBaseline,
  driftText,
  findBaseline,
  maskedPresets,
  pathBeside,
  readView,
  viewOf,
  writeBaseline,
} from 'dsh-dev-platform/kit/drift'
import type { Shown } from './channel.ts'
import type { Config } from './index.ts'

export interface Outcome extends Shown {
  /** For the terminal. */
  text: string
  isTrouble?: boolean
}

export function trouble(text: string): Outcome {
  return { text, notices: [text], nextStep: '', isTrouble: true }
}

/** Compares the host as it is now with the baseline. Returns what to show now, or nothing to leave that as it is. */
export async function compare(
  ctx: Context,
  config: Config,
  mainPath: string,
  watch: (path: string) => void,
): Promise<Outcome | undefined> {
  const raw = await readView(ctx, config)
  if (raw.mcpServersDown.length > 0) {
    return trouble(`The MCP server ${raw.mcpServersDown.join(', ')} is down, so the tools cannot be compared.`)
  }
  const unseen = raw.failures.find(({ isListedAsBroken }) => !isListedAsBroken)
  if (unseen) return trouble(`The preset ${unseen.id} cannot be looked at here: ${unseen.error}`)
  const now = { ...viewOf(maskedPresets(raw, { user: homedir(), plugin: config.pluginDir })), host: raw.hostVersion }
  for (const file of [mainPath, pathBeside(mainPath, now.host)]) watch(file)
  let { path, baseline } = findBaseline(mainPath, now)
  // A plugin's baselines are the gate's to write.
  const isOwn = !baseline && config.ownBaselinePath !== ''
  if (isOwn) ({ path, baseline } = findBaseline(config.ownBaselinePath, now))
  const isRebaselined = isOwn || config.rebaselineOnDrift
  if (!baseline) {
    writeBaseline(path, now)
    return { notices: [], nextStep: '', text: `Wrote a first baseline to ${path}.` }
  }
  const drift = driftFromBaseline(baseline, now, config.ignoreTools).filter(
    ({ source }) => !config.ignoreSources.includes(source),
  )
  // A change that has become the baseline stays on show.
  if (drift.length === 0) return isRebaselined ? undefined : { notices: [], nextStep: '', text: '' }
  if (isRebaselined) writeBaseline(path, now)
  const nextStep = isRebaselined
    ? 'It is the baseline now.'
    : config.pluginDir
      ? `To accept it, run "dsh-dev surface --update --host-version ${now.host}".`
      : `To accept it, delete ${path}.`
  return {
    notices: drift.map((one) => driftText([one])),
    nextStep,
    text: `What the model can call has changed since ${path}:\n${driftText(drift)}\n${nextStep}`,
  }
}
