import { existsSync, realpathSync } from 'node:fs'
import { lastLines } from '../report/terminal.ts'
import { machineLacks } from '../util/errors.ts'
import { userPath } from '../util/paths.ts'
import { findOnPath, isProgram, run } from '../util/process.ts'
import semver from '../vendor/semver.ts'
import { isLauncher, launcherPath } from './acquire/launcher.ts'
import { defaultVersion } from './acquire/locks.ts'
import { nodeFor } from './acquire/node.ts'
import { cachedHost, hostEntry } from './acquire/store.ts'
import { surveyHost } from './adapter/survey.ts'
import { type Traits, traitsOf } from './adapter/traits.ts'
import { type Replaceable, replacementFor } from './replacement.ts'

/** A DSH that can be started. */
export interface Host {
  version: string
  command: string[]
  /** Its folder in the cache. A user's own `dsh` has none. */
  cacheDir?: string
  /** It came from a committed lock, so the contract suite has passed on these very files. */
  isLocked: boolean
  traits: Traits
  /** A home that this host has initialized and nobody has used: see survey.ts. */
  surveyDir: string
}

/** Which DSH the user asked for, if any: a published version or a program of their own. */
export interface HostChoice {
  version?: string | undefined
  bin?: string | undefined
  /** Set if `bin` was only found on PATH, and the command opens no home of the user's. */
  replaceable?: Replaceable | undefined
}

type Program = Omit<Host, 'traits' | 'surveyDir'>

/**
 * Gets the host: a program, else a version from the cache, by default the newest locked one. `prove` throws if a host
 * cannot serve the command.
 */
export async function findHost(
  { bin, version = defaultVersion(), replaceable }: HostChoice,
  prove: (host: Host) => Promise<void> = async () => {},
): Promise<Host> {
  const proven = async (program: Program): Promise<Host> => {
    const host = { ...program, traits: traitsOf(program.version), surveyDir: await surveyHost(program) }
    await prove(host)
    return host
  }
  if (!bin) return proven(await fromCache(version))
  let own: Program | undefined
  try {
    own = await askProgram(bin)
    return await proven(own)
  } catch (error) {
    if (!replaceable) throw error
    const unfit = { dsh: bin, version: own?.version, error }
    return replacementFor(unfit, replaceable, async (other) => proven(await fromCache(other)))
  }
}

export function usersOwnDsh(): string | undefined {
  return [...findOnPath('dsh'), launcherPath()].find((path) => isProgram(path) && !isLauncher(path))
}

async function fromCache(wanted: string): Promise<Program> {
  const { version, dir, isLocked } = await cachedHost(wanted)
  return { version, command: [await nodeFor(hostEntry(dir)), hostEntry(dir)], cacheDir: dir, isLocked }
}

export async function askProgram(bin: string): Promise<Program> {
  const path = bin.includes('/') ? userPath(bin) : findOnPath(bin)[0]
  if (!path || !existsSync(path)) {
    throw machineLacks('HOST_NOT_FOUND', `DSH_BIN is ${bin}, which does not exist.`, 'Correct DSH_BIN or unset it.')
  }
  const command = /\.[cm]?js$/.test(realpathSync(path)) ? [await nodeFor(path), path] : [path]
  const answer = await run([...command, '--version'], { timeoutMs: 30_000 })
  const version = semver.valid(/^v?(\d+\.\d+\.\d+\S*)\s*$/m.exec(answer.stdout)?.[1])
  if (!answer.ok || !version) {
    throw machineLacks(
      'HOST_UNUSABLE',
      `${path} does not answer --version as DeepSeek Harness does:\n${lastLines(answer.output, 5)}`,
      `Repair it, or pass --host-version ${defaultVersion()} to use a host from dsh-dev's cache.`,
    )
  }
  return { version, command, isLocked: false }
}
