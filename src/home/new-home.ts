import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { refuseUnfitBundle } from '../host/adapter/bundles.ts'
import { hostModules, makesPackageLinks, newProfileFile } from '../host/adapter/survey.ts'
import type { Host } from '../host/host.ts'
import { jsonText } from '../util/files.ts'
import { yamlText } from '../util/yaml.ts'
import { applyChanges } from './plan/changes.ts'
import { type ProfileDescription, blockRows } from './description.ts'
import { planExemptions } from './bundles/exemptions.ts'
import type { HomeLayout } from './layout.ts'
import { withClaims } from './manifest.ts'
import { SUPPORT_BUNDLE, firstSettings, supportBundleFiles } from './support-bundle.ts'

/** Writes a profile into an empty home that nobody keeps: there is nothing to merge with, record or take back. */
export async function writeNewHome(layout: HomeLayout, host: Host, description: ProfileDescription): Promise<void> {
  const { bundles } = description
  for (const bundle of bundles) refuseUnfitBundle(bundle, host)
  const links = [{ name: SUPPORT_BUNDLE, dir: layout.support }, ...bundles]
  const claims = links.map(({ name, dir }) => ({ name, spec: `link:${dir}` }))
  const manifest = JSON.parse(description.newManifest ?? newProfileFile(host, 'package.json'))
  const support = supportBundleFiles(
    host,
    description,
    bundles.map(({ dir }) => dir),
    true,
  )
  const files = {
    ...Object.fromEntries(Object.entries(support).map(([name, text]) => [join(layout.support, name), text])),
    [layout.settings]: firstSettings(host, description),
    [layout.workspace]: newProfileFile(host, 'pnpm-workspace.yaml'),
    [layout.patch]: yamlText(blockRows(description, { createdByUs: true, adoptedProviders: [], adoptedRows: [] })),
    [layout.manifest]: jsonText(
      withClaims(
        manifest,
        claims,
        bundles.flatMap(({ name, isMountedByAnother }) => (isMountedByAnother ? name : [])),
      ),
    ),
  }
  mkdirSync(layout.support, { recursive: true })
  for (const [path, text] of Object.entries(files)) if (text !== undefined) writeFileSync(path, text)
  for (const { name, dir } of links) {
    mkdirSync(dirname(join(layout.modules, name)), { recursive: true })
    symlinkSync(dir, join(layout.modules, name))
  }
  await applyChanges(planExemptions(layout, host, bundles).changes)
  // The same hundreds of links would otherwise be made, and removed, on every run.
  if (makesPackageLinks(host)) symlinkSync(hostModules(host), layout.hostModules)
}
