import { existsSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Host } from '../host/host.ts'
import { sdkSupport } from '../host/sdk.ts'
import { preparePlugin } from '../plugin/build.ts'
import type { Plugin } from '../plugin/plugin.ts'
import { type Change, applyChanges } from '../profile/changes.ts'
import { type Companions, resolveCompanions } from '../profile/companions.ts'
import { type ProfileDescription, describeProfile } from '../profile/description.ts'
import { backUp, lockHome, refuseForeignHome } from '../profile/home.ts'
import { type HomeLayout, homeLayout } from '../profile/layout.ts'
import { parseProfileManifest } from '../profile/manifest.ts'
import { settingsOverrides } from '../profile/overrides.ts'
import { readProfileFiles, withoutOurs } from '../profile/own-state.ts'
import { planInstall } from '../profile/plan-install.ts'
import { readRecord } from '../profile/record.ts'
import { asSdkProfile } from '../profile/sdk.ts'
import { remove } from '../support/files.ts'
import { interrupted } from '../support/interrupt.ts'
import type { Settings } from '../support/settings.ts'
import { hostOfHome, refuseOtherHost } from './home-host.ts'
import { verifyProfile } from './verify.ts'

export interface InstallOptions {
  home: string
  plugin: Plugin
  settings: Settings
  /** Bundles to link beside the plugin and its companions. */
  extras?: Plugin[]
  profile?: ProfileDescription['name']
  dryRun?: boolean | undefined
  adoptExisting?: boolean | undefined
  /** The home is the caller's, which boots it straight away: there is no trial boot and no backup. */
  isOwnHome?: boolean
}

export interface Installation {
  host: Host
  layout: HomeLayout
  description: ProfileDescription
  changes: Change[]
  backup?: string | undefined
  /** What the user should know, a line each. */
  notes: string[]
}

/** Sets up a home with the plugin linked. It either ends with a profile that boots, or changes nothing. */
export async function install(options: InstallOptions): Promise<Installation> {
  const { plugin, settings, dryRun, adoptExisting = false } = options
  const layout = homeLayout(options.home, options.profile)
  refuseForeignHome(layout)
  const host = await hostOfHome(layout, settings.host)
  refuseOtherHost(layout, host)
  if (!dryRun) await preparePlugin(plugin)
  const companions = withoutUsersOwn(await resolveCompanions(settings.companions, host, plugin.dir), plugin, layout)
  const described = describeProfile(settings, [...companions.bundles, ...(options.extras ?? []), plugin])
  const description =
    options.profile === 'sdk' ? asSdkProfile(described, await sdkSupport(host), layout.home) : described

  await using homeLock = dryRun ? undefined : await lockHome(layout)
  const { changes, record, unlinked } = planInstall({
    layout,
    host,
    description,
    adoptExisting,
    madeFolder: homeLock?.madeFolder ?? false,
  })
  const defaultModel = record.created.includes('home') ? description.defaultModel : undefined
  const notes = [
    ...companions.skipped.map(({ name, reason }) => `Skipped the companion ${name}. ${reason}`),
    ...unlinked.map((name) => `Unlinked ${name}, which an earlier install had added.`),
    ...settingsOverrides(layout, Object.keys(description.providers), defaultModel),
  ]
  const installation = { host, layout, description, changes, notes }
  if (dryRun) return installation

  interrupted.throwIfAborted()
  const backup = options.isOwnHome ? undefined : backUp(layout, changes)
  await applyChanges(changes, async () => {
    if (!options.isOwnHome) await verifyProfile({ ...installation, startTimeoutMs: settings.startTimeoutMs })
    interrupted.throwIfAborted()
  })
  removeOldCompanions(layout, description)
  return { ...installation, backup }
}

function withoutUsersOwn(companions: Companions, plugin: Plugin, layout: HomeLayout): Companions {
  const { manifest = '{}' } = withoutOurs(readProfileFiles(layout), readRecord(layout.record), layout)
  const taken = [plugin.name, ...Object.keys(parseProfileManifest(manifest, layout.manifest).dependencies ?? {})]
  const theirs = companions.bundles.filter(({ name }) => taken.includes(name))
  return {
    bundles: companions.bundles.filter((bundle) => !theirs.includes(bundle)),
    skipped: [...companions.skipped, ...theirs.map(({ name }) => ({ name, reason: 'The profile has it already.' }))],
  }
}

function removeOldCompanions(layout: HomeLayout, { bundles }: ProfileDescription): void {
  const wanted = bundles.map((bundle) => basename(bundle.copyOf ?? ''))
  for (const name of existsSync(layout.companions) ? readdirSync(layout.companions) : []) {
    if (!wanted.includes(name)) remove(join(layout.companions, name))
  }
}
