import { existsSync, realpathSync } from 'node:fs'
import { machineLacks } from '../support/errors.ts'
import { userPath } from '../support/paths.ts'
import { findOnPath, isProgram, run } from '../support/process.ts'
import type { HostChoice } from '../support/settings.ts'
import { lastLines } from '../support/terminal.ts'
import { isLauncher, launcherPath } from './launcher.ts'
import { cachedHost, hostEntry, lockedVersion } from './store.ts'
import { surveyHost } from './survey.ts'

/** A DSH that can be started. */
export interface Host {
  version: string
  command: string[]
  /** Its folder in the cache. A user's own `dsh` has none. */
  cacheDir?: string
  /** A home that this host has initialized and nobody has used: see survey.ts. */
  surveyDir: string
}

/** The host asked for, else the user's own `dsh`, else `fallbackVersion` from the cache. */
export async function findHost(choice: HostChoice, fallbackVersion: string = lockedVersion()): Promise<Host> {
  const bin = choice.version ? undefined : (choice.bin ?? usersOwnDsh())
  const host = bin ? await askProgram(bin) : await fromCache(choice.version ?? fallbackVersion)
  return { ...host, surveyDir: await surveyHost(host) }
}

export function usersOwnDsh(): string | undefined {
  return [...findOnPath('dsh'), launcherPath()].find((path) => isProgram(path) && !isLauncher(path))
}

async function fromCache(wanted: string): Promise<Omit<Host, 'surveyDir'>> {
  const { version, dir } = await cachedHost(wanted)
  return { version, command: [process.execPath, hostEntry(dir)], cacheDir: dir }
}

async function askProgram(bin: string): Promise<Omit<Host, 'surveyDir'>> {
  const path = bin.includes('/') ? userPath(bin) : findOnPath(bin)[0]
  if (!path || !existsSync(path)) {
    throw machineLacks('HOST_NOT_FOUND', `DSH_BIN is ${bin}, which does not exist.`, 'Correct DSH_BIN or unset it.')
  }
  const command = /\.[cm]?js$/.test(realpathSync(path)) ? [process.execPath, path] : [path]
  const answer = await run([...command, '--version'], { timeoutMs: 30_000 })
  const version = /^v?(\d+\.\d+\.\d+\S*)\s*$/m.exec(answer.stdout)?.[1]
  if (!answer.ok || !version) {
    throw machineLacks(
      'HOST_UNUSABLE',
      `${path} does not answer --version as DeepSeek Harness does:\n${lastLines(answer.output, 5)}`,
      `Repair it, or pass --host-version ${lockedVersion()} to use a host from dsh-dev's cache.`,
    )
  }
  return { version, command }
}
