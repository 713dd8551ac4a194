import { once } from 'node:events'
import { createInterface } from 'node:readline/promises'

async function ask(question: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr })
  const closed = once(lines, 'close').then(() => '')
  lines.on('SIGINT', () => lines.close())
  try {
    return /^y/i.test(await Promise.race([lines.question(`${question} [y/N] `).catch(() => ''), closed]))
  } finally {
    lines.close()
  }
}

/** No, where there is no terminal to ask at. */
export function confirm(question: string): Promise<boolean> {
  return process.stdin.isTTY && process.stderr.isTTY ? ask(question) : Promise.resolve(false)
}
