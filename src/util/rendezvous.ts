import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { type Socket, connect, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { unlessBroken } from './errors.ts'

/** Listens on a socket that only this user can reach, and leaves word of it in the file `card`. */
export async function listenPrivately(card: string, onConnection: (socket: Socket) => void): Promise<Disposable> {
  const folder = join(tmpdir(), `dsh-dev-${randomBytes(6).toString('base64url')}`)
  // Its input closes when this process ends, however that is. It starts first, so the folder is never without it.
  const sweeper = spawn('/bin/sh', ['-c', 'read -r _; rm -rf "$0"', folder], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    cwd: '/',
  })
  sweeper.on('error', () => {}).unref()
  ;(sweeper.stdin as Socket).unref()
  mkdirSync(folder, { mode: 0o700 })
  const path = join(folder, 'socket')
  const server = createServer(onConnection)
  await once(server.listen(path), 'listening')
  writeCard(card, { path })
  return {
    [Symbol.dispose]() {
      server.close()
      sweeper.kill()
      if (readCard(card)?.path === path) rmSync(card, { force: true })
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

export interface Card {
  path: string
  pid: number
}

export function writeCard(card: string, note: Pick<Card, 'path'>): void {
  const draft = `${card}.${process.pid}`
  mkdirSync(dirname(card), { recursive: true })
  writeFileSync(draft, JSON.stringify({ ...note, pid: process.pid }), { mode: 0o600 })
  renameSync(draft, card)
}

export function readCard(card: string): Card | undefined {
  return unlessBroken(() => JSON.parse(readFileSync(card, 'utf8')))
}

/** Nothing, if whoever left the card has gone. */
export async function reach(card: Card | undefined): Promise<Socket | undefined> {
  // Once its owner has gone, anyone could make a folder of that name.
  if (!card || statSync(dirname(card.path), { throwIfNoEntry: false })?.uid !== process.getuid?.()) return undefined
  const socket = connect(card.path)
  return once(socket, 'connect').then(
    () => socket,
    () => undefined,
  )
}
