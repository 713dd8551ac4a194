// This is all that a repeated command loads, so it imports little.
import { spawn } from 'node:child_process'
import { hash } from 'node:crypto'
import { existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { openChannel } from '../protocol/channel.ts'
import { confirm } from '../report/confirm.ts'
import { unlessBroken } from '../util/errors.ts'
import { interruptible } from '../util/interrupt.ts'
import { cachePath, packagePath } from '../util/paths.ts'
import { type Card, reach, readCard } from '../util/rendezvous.ts'
import { isCi } from '../util/variables.ts'

/** What a command that is run by a keeper needs of its caller. */
export interface Caller {
  write(stream: 'stdout' | 'stderr', text: string): void
  confirm(question: string): Promise<boolean>
}

export interface Keeper {
  /** Resolves with the exit status. */
  run(argv: string[]): Promise<number>
}

export interface Warmth {
  plugin?: string[] | undefined
  hostVersion?: string | undefined
}

const MOST_KEEPERS = 2
const isKeeper = process.argv[2] === 'keep-warm'

function isOff(): boolean {
  return process.env.DSH_DEV_WARM === '0' || isCi() || Boolean(process.env.DSH_DEV_INSPECT)
}

/** A keeper is a copy of its caller, so it may serve only one that is the same in all of this. */
function cardPath({ plugin, hostVersion }: Warmth): string {
  const { _: _program, OLDPWD: _before, SHLVL: _depth, ...env } = process.env
  const program = [process.execPath, packagePath(), statSync(import.meta.filename).ctimeMs]
  const same = [
    program,
    process.cwd(),
    statSync('.').ino,
    plugin,
    hostVersion,
    Object.entries(env).toSorted(),
    process.stdout.isTTY,
    process.stderr.isTTY,
    process.stdin.isTTY,
  ]
  return cachePath('warm', hash('sha256', JSON.stringify(same)).slice(0, 24))
}

/** The newest first. */
export function keeperCards(): (Card & { file: string })[] {
  const files = (unlessBroken(() => readdirSync(cachePath('warm'))) ?? [])
    .filter((name) => !name.includes('.'))
    .map((name) => cachePath('warm', name))
  const cards = files.flatMap((file): (Card & { file: string })[] => {
    const card = readCard(file)
    if (card && existsSync(card.path) && unlessBroken(() => process.kill(card.pid, 0))) return [{ ...card, file }]
    rmSync(file, { force: true })
    return []
  })
  return cards.toSorted((a, b) => Number(b.since) - Number(a.since))
}

/** Runs this command in the keeper that waits for it, else here. Either way another is left for the next time. */
export async function withWarmth(flags: Warmth, runHere: () => Promise<void>): Promise<void> {
  if (isOff() || isKeeper) return runHere()
  const card = cardPath(flags)
  const found = readCard(card)
  // Two callers at once: only one can move the card.
  const isOurs =
    found && unlessBroken(() => (renameSync(card, `${card}.${process.pid}`), rmSync(`${card}.${process.pid}`), true))
  const socket = isOurs ? await reach(found) : undefined
  if (socket) {
    const caller: Caller = { write: (stream, text) => void process[stream].write(text), confirm }
    try {
      process.exitCode = await interruptible(openChannel<Keeper>(socket, caller).run(process.argv.slice(2)))
    } finally {
      socket.destroy()
    }
  } else await runHere()
  for (const old of keeperCards().slice(MOST_KEEPERS - 1)) (await reach(old))?.destroy()
  const ttys = { stdout: process.stdout.isTTY, stderr: process.stderr.isTTY, stdin: process.stdin.isTTY }
  const plan = JSON.stringify({ card, plugin: flags.plugin, hostVersion: flags.hostVersion, ttys })
  spawn(process.execPath, [packagePath('bin/dsh-dev'), 'keep-warm', plan], { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref()
}
