import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { type Socket, connect, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { unlessBroken } from './errors.ts'

/** Listens on a socket that only this user can reach, and writes its address to `registrationFile`. */
export async function listenPrivately(
  registrationFile: string,
  onConnection: (socket: Socket) => void,
): Promise<Disposable> {
  const folder = join(tmpdir(), `dsh-dev-${randomBytes(6).toString('base64url')}`)
  // This shell removes the folder when its input closes, which happens however this process ends. It starts before the
  // folder is made, so that no crash can leave the folder behind.
  const cleaner = spawn('/bin/sh', ['-c', 'read -r _; rm -rf "$0"', folder], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    cwd: '/',
  })
  cleaner.on('error', () => {}).unref()
  const cleanerInput = cleaner.stdin as Socket
  cleanerInput.unref()
  mkdirSync(folder, { mode: 0o700 })
  const path = join(folder, 'socket')
  const server = createServer(onConnection)
  await once(server.listen(path), 'listening')
  writeRegistration(registrationFile, { path })
  return {
    [Symbol.dispose]() {
      server.close()
      cleaner.kill()
      if (readRegistration(registrationFile)?.path === path) rmSync(registrationFile, { force: true })
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

/** The content of a file that tells other processes where a socket is. */
export interface Registration {
  path: string
  pid: number
}

export function writeRegistration(file: string, content: Pick<Registration, 'path'>): void {
  const draft = `${file}.${process.pid}`
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(draft, JSON.stringify({ ...content, pid: process.pid }), { mode: 0o600 })
  renameSync(draft, file)
}

export function readRegistration(file: string): Registration | undefined {
  return unlessBroken(() => JSON.parse(readFileSync(file, 'utf8')))
}

/** Undefined if the process that registered has ended. */
export async function connectTo(registration: Registration | undefined): Promise<Socket | undefined> {
  // After that process has ended, another user could make a folder of the same name.
  if (!registration || statSync(dirname(registration.path), { throwIfNoEntry: false })?.uid !== process.getuid?.())
    return undefined
  const socket = connect(registration.path)
  return once(socket, 'connect').then(
    () => socket,
    () => undefined,
  )
}
