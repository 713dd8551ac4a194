import { homedir } from 'node:os'
import type { Context } from '@deepseek-ai/cordis'
import { readView } from '../../../src/in-host/view.ts'
import { driftFromBaseline, readBaseline, writeBaseline } from '../../../src/view/baseline.ts'
import { driftText } from '../../../src/view/drift.ts'
import { viewOf } from '../../../src/view/view.ts'
import type { Config } from './index.ts'

export interface Outcome {
  isWarning: boolean
  text: string
}

/** Compares the host as it is now with the baseline. Returns what the user should be told, if anything. */
export async function compare(ctx: Context, config: Config, path: string): Promise<Outcome | undefined> {
  const baseline = readBaseline(path)
  const raw = await readView(ctx, config)
  if (raw.mcpServersDown.length > 0) {
    return {
      isWarning: true,
      text: `The MCP server ${raw.mcpServersDown.join(', ')} is down, so the tools cannot be compared.`,
    }
  }
  const now = viewOf(raw, { user: homedir(), plugin: config.pluginDir })
  if (!baseline) {
    writeBaseline(path, now)
    return { isWarning: false, text: `Wrote a first baseline to ${path}.` }
  }
  const drift = driftFromBaseline(baseline, now, config.ignoreTools)
  if (drift.length === 0) return undefined
  if (config.rebaselineOnDrift) writeBaseline(path, now)
  const nextStep = config.rebaselineOnDrift
    ? 'It is the baseline now.'
    : 'To accept it, run "dsh-dev surface --update" on that file, or delete it.'
  return {
    isWarning: true,
    text: `What the model can call has changed since ${path}:\n${driftText(drift)}\n${nextStep}`,
  }
}
