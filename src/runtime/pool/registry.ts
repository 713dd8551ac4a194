// Each waiting host has a registration file in the cache. A command claims the host by removing that file.
import { existsSync, readdirSync, unlinkSync } from 'node:fs'
import type { Socket } from 'node:net'
import { join } from 'node:path'
import { unlessBroken } from '../../util/errors.ts'
import { type Registration, connectTo, readRegistration } from '../../util/private-socket.ts'

export interface HostRegistration extends Registration {
  /** Only a boot with the same key may have this host. */
  key: string
  hostVersion: string
  since: number
  /** The path of the registration file. */
  file: string
}

/** What a waiting host is told as it starts. */
export interface WaitingPlan {
  registration: Pick<HostRegistration, 'key' | 'hostVersion' | 'since' | 'file' | 'path'>
  /** Its temporary folder, which it removes if it is never used. */
  folder: string
  /** A path from which the host's packages resolve, and those to import. */
  resolveFrom: string
  packages: string[]
  idleMs: number
}

export const MOST_WAITING = 2

/** The newest first. */
export function registeredHosts(folder: string): HostRegistration[] {
  const names = (unlessBroken(() => readdirSync(folder)) ?? []).filter((name) => !name.includes('.'))
  const registrations = names.flatMap(
    (name) => (readRegistration(join(folder, name)) as HostRegistration | undefined) ?? [],
  )
  return registrations.toSorted((a, b) => b.since - a.since || b.pid - a.pid)
}

export function isAlive({ path, pid }: HostRegistration): boolean {
  return existsSync(path) && unlessBroken(() => process.kill(pid, 0)) === true
}

/** If several callers race, only one gets true. */
export function unregister({ file }: Pick<HostRegistration, 'file'>): boolean {
  try {
    unlinkSync(file)
    return true
  } catch {
    return false
  }
}

/** Undefined if another caller was first, or the host has ended. The host exits if this socket closes unused. */
export async function claim(registration: HostRegistration): Promise<Socket | undefined> {
  if (!unregister(registration)) return undefined
  const socket = await connectTo(registration)
  return socket?.on('error', () => {})
}

export async function stopWaitingHosts(registrations: HostRegistration[]): Promise<void> {
  for (const registration of registrations) {
    const socket = await claim(registration)
    socket?.destroy()
  }
}
