import { join } from 'node:path'
import type { Said } from './refusals.ts'

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`

/** The home of "dsh-dev dev" is written from dsh-dev.yml. Elsewhere, the command is not on PATH. */
export function setUpHint(): Said {
  const { DSH_DEV, DSH_HOME } = process.env
  if (DSH_DEV) return { key: 'setUpInDev' }
  const command = `${DSH_HOME ? `DSH_HOME=${quoted(DSH_HOME)} ` : ''}node ${quoted(join(import.meta.dirname, 'setup.js'))}`
  return { key: 'setUpInProfile', values: { command } }
}
