import { THIS_COMMAND, buildAll } from '../../build/build.ts'
import { lockedVersions } from '../../host/acquire/locks.ts'
import { allowedVersions } from '../../host/adapter/peers.ts'
import { type Outline, lockedOutline } from '../../host/api/outline.ts'
import { dependencyBundles } from '../../home/bundles/needed.ts'
import type { Project } from '../../project/project.ts'
import type { Finding } from '../../report/finding.ts'
import { placeOfText } from '../../report/location.ts'
import { judgeStage } from '../../rules/stages.ts'
import { type Provided, compare } from './compare.ts'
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
  const provided: Provided = {
    defined: new Set([usage, ...beside.map(scanPlugin)].flatMap(({ defined }) => [...defined])),
    ownPackages: Object.keys(plugin.manifest.dependencies ?? {}),
    optionalServices: settings.optionalServices,
  }
  const locked = lockedVersions().map(lockedOutline)
  const on = (outline: Outline): Finding[] => {
    const others = locked.filter(({ version }) => version !== outline.version)
    return judgeStage('api', { api: compare(usage, provided, outline, others) })
  }
  const isFault = ({ status, code = '' }: Finding): boolean => status === 'fail' && !(code in settings.waive)
  return {
    on,
    promises(judged) {
      const allowed = allowedVersions(plugin.manifest)
      const hosts = locked
        .filter(({ version }) => allowed.includes(version))
        .map((outline) => ({
          version: outline.version,
          fault: on(outline).find(isFault)?.detail,
          isReported: judged.includes(outline.version),
        }))
      const place = placeOfText(plugin.dir, ['package.json'], '"peerDependencies"')
      return judgeStage('promises', { promisedHosts: { hosts, place } })
    },
  }
}
