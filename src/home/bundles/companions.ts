import { readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { installPackages } from '../../host/acquire/pnpm.ts'
import { type PublishedPackage, publishedVersions } from '../../host/acquire/registry.ts'
import { peerMisses } from '../../host/adapter/peers.ts'
import { hostPackages } from '../../host/adapter/survey.ts'
import type { Host } from '../../host/host.ts'
import { PACKAGE_NAME, readPlugin } from '../../project/plugin.ts'
import { CODEGRAPH } from '../../project/settings.ts'
import { DevError, badInput, failed, reportable } from '../../util/errors.ts'
import { digest, jsonText, readText, writeText } from '../../util/files.ts'
import { makeFolderOnce } from '../../util/lock.ts'
import { cachePath } from '../../util/paths.ts'
import semver from '../../vendor/semver.ts'
import type { Bundle } from '../description.ts'
import { shippedCompanion } from './shipped.ts'

export interface Companions {
  bundles: Bundle[]
  skipped: { name: string; reason: string }[]
}

const ANSWER_LIFETIME_MS = 24 * 3600_000

/** Gets each companion at its newest version that fits the host. One that cannot be had is skipped, with why. */
export async function resolveCompanions(specs: string[], host: Host, pluginDir: string): Promise<Companions> {
  const outcomes = await Promise.all(
    specs.map(async (spec) => {
      try {
        return { bundle: await fetchBundle(spec, host, pluginDir) }
      } catch (error) {
        const { code, message } = reportable(error)
        if (code === 'BAD_COMPANION') throw error
        return { skipped: { name: spec, reason: message.replace(/\s*\n\s*/g, ' ') } }
      }
    }),
  )
  return {
    bundles: outcomes.flatMap(({ bundle }) => bundle ?? []),
    skipped: outcomes.flatMap(({ skipped }) => skipped ?? []),
  }
}

/** A bundle by its name and range, or from a tarball, in a version that fits the host. */
export async function fetchBundle(spec: string, host: Host, pluginDir: string): Promise<Bundle> {
  const published = (): Promise<Bundle> =>
    spec.endsWith('.tgz') ? fromTarball(resolve(pluginDir, spec)) : fromRegistry(spec, host)
  const bundle = await (spec === CODEGRAPH ? shippedCompanion('codegraph') : published())
  refuseIncompatible(bundle.manifest, host)
  return bundle
}

function refuseIncompatible(manifest: Partial<PublishedPackage>, host: Host): void {
  const [miss] = peerMisses(manifest, hostPackages(host))
  if (miss) throw failed('NO_FIT', `No version fits DSH ${host.version}: ${manifest.version} needs ${miss}.`, '')
}

async function fromRegistry(spec: string, host: Host): Promise<Bundle> {
  const [, name = '', range = '*'] = /^(@?[^@]+)(?:@(.+))?$/.exec(spec) ?? []
  if (!PACKAGE_NAME.test(name) || !semver.validRange(range)) {
    throw badInput('BAD_COMPANION', `dsh-dev.yml lists "${spec}".`, 'Write NAME, NAME@RANGE or a path to a .tgz file.')
  }
  // npm reads "*" as "the latest only".
  const versions = await cachedVersions(name, range === '*' ? '>=0.0.0-0' : range)
  const newestFirst = versions.toSorted((a, b) => semver.rcompare(a.version, b.version))
  const packages = hostPackages(host)
  const chosen = newestFirst.find((candidate) => peerMisses(candidate, packages).length === 0) ?? newestFirst[0]
  if (!chosen) throw failed('NO_FIT', 'The registry does not have it.', '')
  refuseIncompatible(chosen, host)
  return installed(`${name}@${chosen.version}`, digest(name, chosen.version))
}

/** A repeat install must not wait for the registry, nor drop a companion because it is offline. */
async function cachedVersions(name: string, range: string): Promise<PublishedPackage[]> {
  const path = cachePath('registry', `${digest(name, range, process.env.npm_config_registry ?? '')}.json`)
  const cached = readText(path)
  if (cached && Date.now() - statSync(path).mtimeMs < ANSWER_LIFETIME_MS) return JSON.parse(cached)
  try {
    const versions = await publishedVersions(name, range)
    writeText(path, jsonText(versions))
    return versions
  } catch (error) {
    if (cached && error instanceof DevError && error.code === 'REGISTRY_UNREACHABLE') return JSON.parse(cached)
    throw error
  }
}

function fromTarball(path: string): Promise<Bundle> {
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return installed(path, digest(readFileSync(path)))
  throw badInput('BAD_COMPANION', `dsh-dev.yml lists ${path}, which does not exist.`, 'Correct the path.')
}

async function installed(spec: string, key: string): Promise<Bundle> {
  const dir = cachePath('companions', key)
  await makeFolderOnce(dir, (draft) => installPackages([spec], draft))
  const [name = ''] = Object.keys(JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8')).dependencies)
  return { ...readPlugin(join(dir, 'node_modules', name)), copyOf: dir, spec }
}
