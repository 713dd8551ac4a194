import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Host, type HostChoice, findHost } from '../../host/host.ts'
import { progress } from '../../report/terminal.ts'
import { digest, jsonText, readText, writeText } from '../../util/files.ts'
import { packagePath } from '../../util/paths.ts'
import type { Feature } from './clauses.ts'
import type { Verdicts } from './run.ts'

/** Finds the host. Any but a locked one is first tried with a plugin of ours, so that its faults are never the user's. */
export async function provenHost(choice: HostChoice): Promise<Host> {
  const host = await findHost(choice)
  await requireFeature(host, 'signIn')
  return host
}

/** Stops a command that needs what this host does not do. */
export async function requireFeature(host: Host, ...features: Feature[]): Promise<void> {
  for (const feature of features) {
    const cause = await whyUnsupported(host, feature)
    if (cause) throw (await import('./unsupported.ts')).unsupported(host, feature, cause)
  }
}

export async function whyUnsupported(host: Host, feature: Feature): Promise<string | undefined> {
  if (host.isLocked) return undefined
  if (!(feature in knownVerdicts(host))) {
    const { QUICK_FEATURES } = await import('./clauses.ts')
    const isQuick = QUICK_FEATURES.includes(feature)
    progress(
      `Checking that DSH ${host.version} ${isQuick ? 'boots, and what it supports' : `supports the ${feature}`} (once)`,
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
