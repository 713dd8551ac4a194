// Each waiting host has one file in the cache, which says how to reach it. Whoever removes that file has the host.
import { existsSync, readdirSync, unlinkSync } from 'node:fs'
import type { Socket } from 'node:net'
import { join } from 'node:path'
import { unlessBroken } from '../../util/errors.ts'
import { type Card, reach, readCard } from '../../util/rendezvous.ts'

export interface WaitingCard extends Card {
  /** Only a boot with the same key may have this host. */
  key: string
  hostVersion: string
  since: number
  /** The card's own path. */
  file: string
}

/** What a waiting host is told as it starts. */
export interface WaitingPlan {
  card: Pick<WaitingCard, 'key' | 'hostVersion' | 'since' | 'file' | 'path'>
  /** Its temporary folder, which it removes if it is never used. */
  folder: string
  /** A path from which the host's packages resolve, and those to import. */
  resolveFrom: string
  packages: string[]
  idleMs: number
}

export const MOST_WAITING = 2

/** The newest first. */
export function waitingCards(folder: string): WaitingCard[] {
  const names = (unlessBroken(() => readdirSync(folder)) ?? []).filter((name) => !name.includes('.'))
  const cards = names.flatMap((name) => (readCard(join(folder, name)) as WaitingCard | undefined) ?? [])
  return cards.toSorted((a, b) => b.since - a.since || b.pid - a.pid)
}

export function isAlive({ path, pid }: WaitingCard): boolean {
  return existsSync(path) && unlessBroken(() => process.kill(pid, 0)) === true
}

/** Of several callers at once, one gets true. */
export function removeCard({ file }: Pick<WaitingCard, 'file'>): boolean {
  try {
    unlinkSync(file)
    return true
  } catch {
    return false
  }
}

/** Nothing if another caller was first, or the host has gone. It ends if the socket closes with nothing sent. */
export async function claim(card: WaitingCard): Promise<Socket | undefined> {
  return removeCard(card) ? (await reach(card))?.on('error', () => {}) : undefined
}

export async function dismiss(cards: WaitingCard[]): Promise<void> {
  for (const card of cards) (await claim(card))?.destroy()
}
