import { existsSync, readdirSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { buildAll } from '../build/build.ts'
import { sdkSupport } from '../host/adapter/sdk.ts'
import type { Host } from '../host/host.ts'
import { patchedRowIds } from '../host/rows.ts'
import { type Change, applyChanges, linkTarget, pruneEmpty } from '../home/plan/changes.ts'
import { type Companions, resolveCompanions } from '../home/bundles/companions.ts'
import { type ProfileDescription, describeProfile } from '../home/description.ts'
import { refuseMisreadEnvFile } from '../home/env-file.ts'
import { type HomeLayout, homeLayout } from '../home/layout.ts'
import { parseProfileManifest } from '../home/manifest.ts'
import { bundlesOfProject } from '../home/bundles/needed.ts'
import { settingsOverrides } from '../home/patch/overrides.ts'
import { readProfileFiles, withoutOurs } from '../home/plan/own-state.ts'
import { backUp } from '../home/plan/backups.ts'
import { lockHome, refuseForeignHome } from '../home/plan/ownership.ts'
import { planInstall } from '../home/plan/plan-install.ts'
import { readRecord } from '../home/plan/record.ts'
import { configOverrides, planConfigEdits } from '../home/patch/saved-config.ts'
import { asSdkProfile } from '../home/sdk.ts'
import { dialectOf } from '../model/dialect.ts'
import type { Plugin } from '../project/plugin.ts'
import type { Project } from '../project/project.ts'
import { progress } from '../report/terminal.ts'
import { remove } from '../util/files.ts'
import { stopSignal } from '../util/interrupt.ts'
import { backUpHome, hostOfHome, versionLeft } from './home-host.ts'
import { verifyProfile } from './verify.ts'

export interface InstallOptions {
  home: string
  project: Project
  /** By default, the one that was named, or else the home's. */
  host?: Host
  /** Bundles to link beside the plugin and its companions. */
  extras?: Plugin[]
  profile?: ProfileDescription['name']
  dryRun?: boolean | undefined
  adoptExisting?: boolean | undefined
  /** The home is the caller's, which boots it straight away: there is no trial boot and no backup. */
  isOwnHome?: boolean
  /** In place of the trial boot. */
  verify?: typeof verifyProfile
}

export interface Installation {
  host: Host
  layout: HomeLayout
  description: ProfileDescription
  companions: Plugin[]
  changes: Change[]
  backup?: string | undefined
  /** What the user should know, a line each. */
  notes: string[]
}

/** Sets up a home with the plugin linked. It either ends with a profile that boots, or changes nothing. */
export async function install(options: InstallOptions): Promise<Installation> {
  const { project, dryRun, adoptExisting = false, verify = verifyProfile } = options
  const { settings } = project
  const layout = homeLayout(options.home, options.profile)
  refuseForeignHome(layout)
  refuseMisreadEnvFile(layout.home)
  const host = options.host ?? (await hostOfHome(layout, project))
  if (!dryRun) await buildAll(project.local)
  const own = await bundlesOfProject(project, host)
  const companions = withoutUsersOwn(
    await resolveCompanions(settings.companions, host, project.plugin.dir),
    own,
    layout,
  )
  const dialect = await dialectOf(host, settings.model)
  const described = describeProfile(settings, [...companions.bundles, ...(options.extras ?? []), ...own], dialect)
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
  const left = versionLeft(layout, host)
  const defaultModel = record.created.includes('home') ? description.defaultModel : undefined
  const notes = [
    ...companions.skipped.map(({ name, reason }) => `Skipped the companion ${name}. ${reason}`),
    ...companions.bundles.flatMap(({ name, patch }) =>
      patchedRowIds(patch).length > 0
        ? [`The companion ${name} changes DSH's rows ${patchedRowIds(patch).join(', ')}.`]
        : [],
    ),
    ...unlinked.map((name) => `Unlinked ${name}, which an earlier install had added.`),
    ...settingsOverrides(layout, Object.keys(description.providers), defaultModel),
  ]
  const installation = { host, layout, description, companions: companions.bundles, changes, notes }
  const move = `from DSH ${left} to ${host.version}`
  if (dryRun && left) notes.push(`This would move the home ${move}, after a backup of all of it.`)
  if (dryRun) return installation

  if (left) {
    progress(`Backing up ${layout.home} before it moves ${move}`)
    const copy = await backUpHome(layout, left)
    notes.push(`Moved this home ${move}. Session logs upgrade one way, so a copy of it as it was is in ${copy}.`)
  }
  stopSignal().throwIfAborted()
  const backup = options.isOwnHome ? undefined : backUp(layout, changes)
  await applyChanges(changes, async () => {
    if (!options.isOwnHome) await verify({ ...installation, settings })
    stopSignal().throwIfAborted()
  })
  if (options.isOwnHome) await applyChanges(planConfigEdits(layout, description))
  notes.push(...configOverrides(layout, description))
  if (left) removeHostLinks(layout.hostModules)
  removeOldCompanions(layout, description)
  return { ...installation, backup }
}

function withoutUsersOwn(companions: Companions, own: Plugin[], layout: HomeLayout): Companions {
  const { manifest = '{}' } = withoutOurs(readProfileFiles(layout), readRecord(layout.record), layout)
  const taken = [
    ...own.map(({ name }) => name),
    ...Object.keys(parseProfileManifest(manifest, layout.manifest).dependencies ?? {}),
  ]
  const theirs = companions.bundles.filter(({ name }) => taken.includes(name))
  return {
    bundles: companions.bundles.filter((bundle) => !theirs.includes(bundle)),
    skipped: [...companions.skipped, ...theirs.map(({ name }) => ({ name, reason: 'The profile has it already.' }))],
  }
}

/** Removes the links into the old host. A host that needs them makes its own. Anything else there is the user's. */
function removeHostLinks(folder: string): void {
  const entries = existsSync(folder) && !linkTarget(folder) ? readdirSync(folder, { withFileTypes: true }) : []
  for (const entry of entries) {
    const path = join(folder, entry.name)
    if (entry.isDirectory() && entry.name.startsWith('@')) removeHostLinks(path)
    else if (entry.isSymbolicLink()) rmSync(path)
  }
  pruneEmpty(folder, dirname(folder))
}

function removeOldCompanions(layout: HomeLayout, { bundles }: ProfileDescription): void {
  const wanted = bundles.map((bundle) => basename(bundle.copyOf ?? ''))
  for (const name of existsSync(layout.companions) ? readdirSync(layout.companions) : []) {
    if (!wanted.includes(name)) remove(join(layout.companions, name))
  }
}
