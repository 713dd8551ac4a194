import { THIS_COMMAND, buildAll } from '../../build/build.ts'
import { lockedVersions } from '../../host/acquire/locks.ts'
import { allowedVersions } from '../../host/adapter/peers.ts'
import { type Outline, lockedOutline } from '../../host/api/outline.ts'
import { dependencyBundles } from '../../home/bundles/needed.ts'
import type { Project } from '../../project/project.ts'
import type { Finding } from '../../report/finding.ts'
import { placeOfText } from '../../report/location.ts'
import { type Company, judge } from './judge.ts'
import { scanPlugin } from './scan.ts'
import { hasSources } from './sources.ts'

/** A plugin's code, read once, to hold against any number of hosts. */
export interface Compat {
  on(outline: Outline): Finding[]
  /** About the locked hosts that its peer ranges allow, apart from those that are `judged` by name. */
  promises(judged: string[]): Finding[]
}

export async function readCompat({ plugin, local, settings }: Project): Promise<Compat> {
  await buildAll(
    local.filter((one) => !hasSources(one)).filter(({ manifest }) => manifest.scripts?.build),
    THIS_COMMAND,
  )
  const usage = scanPlugin(plugin)
  const beside = [...local.filter(({ dir }) => dir !== plugin.dir), ...dependencyBundles(plugin)]
  const company: Company = {
    defined: new Set([usage, ...beside.map(scanPlugin)].flatMap(({ defined }) => [...defined])),
    ownPackages: Object.keys(plugin.manifest.dependencies ?? {}),
    optionalServices: settings.optionalServices,
  }
  const locked = lockedVersions().map(lockedOutline)
  const faultsOn = (outline: Outline): Finding[] =>
    judge(
      usage,
      company,
      outline,
      locked.filter(({ version }) => version !== outline.version),
    )
  const isFault = ({ status, code = '' }: Finding): boolean => status === 'fail' && !(code in settings.waive)
  return {
    on(outline) {
      const count = new Set(usage.uses.map(({ kind, name }) => kind + name)).size
      const findings = faultsOn(outline)
      return findings.length > 0
        ? findings
        : [{ name: 'API', status: 'ok', detail: `DSH ${outline.version} has all that it uses: ${count} names` }]
    },
    promises(judged) {
      const allowed = locked.filter(({ version }) => allowedVersions(plugin.manifest).includes(version))
      const faults = allowed.map((outline) => ({ version: outline.version, fault: faultsOn(outline).find(isFault) }))
      const broken = faults.filter(({ fault }) => fault)
      const working = faults.filter(({ fault }) => !fault)
      // With no host left, it is the code that has to change.
      if (broken.length === 0 || working.length === 0) return []
      const versions = (some: typeof faults): string => some.map(({ version }) => version).join(' and ')
      const unseen = broken.find(({ version }) => !judged.includes(version))?.fault?.detail ?? ''
      return [
        {
          name: 'Promised hosts',
          status: 'warn',
          code: 'PEERS_TOO_WIDE',
          detail:
            `The peer ranges (${placeOfText(plugin.dir, ['package.json'], '"peerDependencies"')}) allow DSH ${versions(broken)}, but the code fits only ${versions(working)}. ${unseen}`.trim(),
          fix: 'Narrow the ranges, or see what to change with "dsh-dev compat --all-hosts".',
        },
      ]
    },
  }
}
