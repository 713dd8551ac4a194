import { statSync } from 'node:fs'
import { join } from 'node:path'
import { verdictOn, warnOf } from '../gates/health.ts'
import { contentDigest, namedFiles, outputFiles, packageFiles, withLocalPackages } from '../build/inputs.ts'
import type { Host } from '../host/host.ts'
import type { ProfileDescription } from '../home/description.ts'
import type { HomeLayout } from '../home/layout.ts'
import type { Package } from '../project/plugin.ts'
import type { Settings } from '../project/settings.ts'
import { progress } from '../report/terminal.ts'
import { startShadow } from '../runtime/shadow.ts'
import { failed } from '../util/errors.ts'
import { digest, readText, writeText } from '../util/files.ts'
import { cachePath } from '../util/paths.ts'

interface Installed {
  layout: HomeLayout
  host: Host
  description: ProfileDescription
  settings: Settings
}

/** Boots the profile on the real host, unless this very state has booted before. */
export async function verifyProfile(installed: Installed): Promise<void> {
  const { layout, host, description, settings } = installed
  const stamp = cachePath('verified', digest(layout.profile))
  const state = fingerprint(installed)
  if (readText(stamp) === state) return
  progress(`Checking that DSH ${host.version} starts with it`)
  // In a copy: the user's dsh may be running on this home, and a host upgrades files as it starts.
  await using running = await startShadow({ host, home: layout.home, settings, plugins: description.bundles })
  warnOf(await verdictOn(running))
  const offered = await running.probe.providers()
  const absent = Object.keys(description.providers).find((name) => !offered.includes(name))
  if (absent) {
    throw failed(
      'PROVIDER_ABSENT',
      `DSH ${host.version} started, but without the provider "${absent}".`,
      'Look for a row that disables or replaces llm-pi-ai or dsh-dev-models.',
    )
  }
  writeText(stamp, state)
}

function fingerprint({ layout, host, description }: Installed): string {
  const files = [layout.patch, layout.homePatch, layout.manifest, layout.settings, join(layout.support, 'models.js')]
  const filesOf = (one: Package): string[] => [...packageFiles(one), ...namedFiles(one), ...outputFiles(one)]
  const bundles = description.bundles.map((bundle) => [
    bundle.manifest,
    bundle.patch,
    bundle.copyOf ?? contentDigest(withLocalPackages([bundle]).flatMap(filesOf)),
  ])
  // The record's time: a home that was deleted and made again is tried again.
  const madeAt = String(statSync(layout.record).birthtimeMs)
  return digest(host.surveyDir, madeAt, JSON.stringify(bundles), ...files.map((path) => readText(path) ?? ''))
}
