import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Host, type HostChoice, findHost } from '../../host/host.ts'
import { progress } from '../../report/terminal.ts'
import type { DevError } from '../../util/errors.ts'
import { digest, jsonText, readText, writeText } from '../../util/files.ts'
import { packagePath } from '../../util/paths.ts'
import type { Feature } from './clauses.ts'
import type { Verdicts } from './run.ts'

/** What a command asks of a host. */
export interface Needs {
  /** A dsh that was only found on PATH gives way to another host if it fails one of these. */
  features?: Feature[]
  /** The command can also do its job, or a part of it, by a scripted turn. */
  takesScriptedTurn?: boolean
}

/** Finds the host. Any but a locked one is first tried with a plugin of ours, so that its faults are never the user's. */
export function provenHost(choice: HostChoice, { features = [], takesScriptedTurn }: Needs = {}): Promise<Host> {
  return findHost(choice, async (host) => {
    const failure = await firstFailure(host, choice.replaceable ? features : [])
    if (!failure || (takesScriptedTurn && !(await failureOf(host, 'scriptedTurn')))) return
    throw failure
  })
}

/** Stops a command that needs what this host does not do. */
export async function requireFeature(host: Host, ...features: Feature[]): Promise<void> {
  const failure = await firstFailure(host, features)
  if (failure) throw failure
}

/** The error for the first of these that the host fails. None can be used without the probe and a sign-in. */
export async function firstFailure(host: Host, features: Feature[]): Promise<DevError | undefined> {
  for (const feature of ['probe', 'signIn', ...features] as const) {
    const failure = await failureOf(host, feature)
    if (failure) return failure
  }
  return undefined
}

/** For a command that would stop with `failure`: says that it takes a scripted turn instead, or throws if it cannot. */
export async function fallBackToScriptedTurn(host: Host, failure: DevError): Promise<void> {
  if (await failureOf(host, 'scriptedTurn')) throw failure
  progress(`${failure.message} So this runs as a scripted turn, in the host's sdk profile.`)
}

async function failureOf(host: Host, feature: Feature): Promise<DevError | undefined> {
  const cause = await whyUnsupported(host, feature)
  return cause ? (await import('./unsupported.ts')).unsupported(host, feature, cause) : undefined
}

export async function whyUnsupported(host: Host, feature: Feature): Promise<string | undefined> {
  if (host.isLocked) return undefined
  if (!(feature in knownVerdicts(host))) {
    const { QUICK_FEATURES, clauseOf } = await import('./clauses.ts')
    const isQuick = QUICK_FEATURES.includes(feature)
    progress(
      `Checking that DSH ${host.version} ${isQuick ? 'boots, and what it supports' : `passes "${clauseOf(feature).title}"`} (once)`,
    )
    await examineHost(host, isQuick ? QUICK_FEATURES : [feature])
  }
  return knownVerdicts(host)[feature] ?? undefined
}

/** Tries those features now, and remembers the outcome. A new look at the quick ones drops every older verdict. */
export async function examineHost(host: Host, features: Feature[]): Promise<Verdicts> {
  const verdicts = await (await import('./run.ts')).runContract(host, features)
  writeText(verdictsPath(host), jsonText({ ...(features.length === 1 ? knownVerdicts(host) : {}), ...verdicts }))
  return verdicts
}

function knownVerdicts(host: Host): Verdicts {
  return JSON.parse(readText(verdictsPath(host)) ?? '{}')
}

/** Another dsh-dev asks other things of a host, and may cope with more. */
function verdictsPath({ surveyDir }: Host): string {
  return join(surveyDir, `contract-${digest(readFileSync(packagePath('package.json')))}.json`)
}
