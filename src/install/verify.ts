import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Host } from '../host/host.ts'
import { bootHost } from '../instance/boot.ts'
import { builtAt } from '../plugin/build.ts'
import type { Row } from '../plugin/rows.ts'
import type { ProfileDescription } from '../profile/description.ts'
import type { HomeLayout } from '../profile/layout.ts'
import { failed } from '../support/errors.ts'
import { digest, readText, remove, tempFolder, writeText } from '../support/files.ts'
import { cachePath } from '../support/paths.ts'
import { progress } from '../support/terminal.ts'

interface Installed {
  layout: HomeLayout
  host: Host
  description: ProfileDescription
  startTimeoutMs: number
}

/** Boots the profile on the real host, unless this very state has booted before. */
export async function verifyProfile(installed: Installed): Promise<void> {
  const { layout, host, description, startTimeoutMs } = installed
  const stamp = cachePath('verified', digest(layout.profile))
  const state = fingerprint(installed)
  if (existsSync(layout.hostRoot) && readText(stamp) === state) return
  progress(`Checking that DSH ${host.version} starts with it`)
  const byProducts = [layout.hostRoot, layout.hostModules].filter((path) => !existsSync(path))
  try {
    using cwd = tempFolder()
    // The user's dsh may be running on this home: the trial keeps out of its stores.
    const overlay = (): Row[] => [
      { id: 'storage-json', config: { root: join(cwd.path, 'storages') } },
      { id: 'session-persistence-jsonl', config: { root: join(cwd.path, 'sessions') } },
    ]
    const { config } = description
    await using running = await bootHost({ host, home: layout.home, cwd: cwd.path, overlay, config, startTimeoutMs })
    const offered = await running.probe.providers()
    const absent = Object.keys(description.providers).find((name) => !offered.includes(name))
    if (absent) {
      throw failed(
        'PROVIDER_ABSENT',
        `DSH ${host.version} started, but without the provider "${absent}".`,
        'Look for a row that disables or replaces llm-pi-ai or dsh-dev-models.',
      )
    }
  } catch (error) {
    byProducts.forEach(remove)
    throw error
  }
  writeText(stamp, state)
}

function fingerprint({ layout, host, description }: Installed): string {
  const files = [layout.patch, layout.homePatch, layout.manifest, layout.settings, join(layout.support, 'models.js')]
  const bundles = description.bundles.map((bundle) => [bundle.manifest, bundle.patch, builtAt(bundle)])
  return digest(host.surveyDir, JSON.stringify(bundles), ...files.map((path) => readText(path) ?? ''))
}
