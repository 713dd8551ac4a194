import { existsSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { refuseUnfitBundle } from '../../host/adapter/bundles.ts'
import { newProfileFile } from '../../host/adapter/survey.ts'
import type { Host } from '../../host/host.ts'
import { parseRows } from '../../host/rows.ts'
import { readText } from '../../util/files.ts'
import { INSTALLER, withBlock } from '../patch/block.ts'
import { type Change, textChange } from './changes.ts'
import { type Clash, clashKey, patchClashes, refuseClashes } from '../bundles/clashes.ts'
import { type ProfileDescription, blockRows } from '../description.ts'
import { planExemptions } from '../bundles/exemptions.ts'
import { type HomeLayout, PATCH_FILE } from '../layout.ts'
import { planLinks } from './links.ts'
import { holdsClaims, manifestText, parseProfileManifest, withClaims } from '../manifest.ts'
import { EMPTY_LIST, readProfileFiles, releaseLink, withoutOurs } from './own-state.ts'
import { type InstallRecord, readRecord, recordText } from './record.ts'
import { bringBack, setAside } from '../patch/set-aside.ts'
import { firstSettings, supportBundleFiles } from '../support-bundle.ts'
import { rowDigest, withTidyBlock } from '../patch/tidy.ts'

export interface InstallRequest {
  layout: HomeLayout
  host: Host
  description: ProfileDescription
  adoptExisting?: boolean
  /** The home's folder did not exist until the lock was taken. */
  madeFolder?: boolean
}

export interface InstallPlan {
  changes: Change[]
  record: InstallRecord
  /** Bundles of an earlier install that this one no longer has. */
  unlinked: string[]
}

/** Works out every change, and writes nothing. The order is such that the home boots after each step. */
export function planInstall(request: InstallRequest): InstallPlan {
  const { layout, host, description } = request
  for (const bundle of description.bundles) refuseUnfitBundle(bundle, host)
  const earlier = readRecord(layout.record)
  const current = readProfileFiles(layout)
  const own = withoutOurs(current, earlier, layout)
  const created = earlier?.created ?? whatIsNew(request)
  const ownPatch = own.patch ?? newProfileFile(host, PATCH_FILE)
  const ownManifestText = own.manifest ?? description.newManifest ?? newProfileFile(host, 'package.json')
  const ownManifest = parseProfileManifest(ownManifestText, layout.manifest)

  const links = planLinks(description.bundles, ownManifest, earlier?.claims ?? [], layout)
  const clashes = [
    ...patchClashes(description, parseRows(ownPatch, layout.patch), layout.patch),
    ...patchClashes(description, parseRows(own.homePatch ?? '', layout.homePatch), layout.homePatch),
    ...links.clashes,
  ]
  if (!request.adoptExisting) refuseClashes(clashes.filter((clash) => !earlier?.adopted.includes(clashKey(clash))))

  const rows = blockRows(description, {
    createdByUs: created.includes('home'),
    adoptedProviders: [...new Set(clashes.filter((clash) => clash.kind === 'provider').map((clash) => clash.name))],
    adoptedRows: clashes.flatMap(({ row }) => (row ? [row] : [])),
  })
  const tidied = current.patch ? withTidyBlock(current.patch, earlier, layout.patch) : ownPatch
  const withoutClashes = adopt(bringBack(tidied), clashes, layout.patch)
  const patch = withBlock(withoutClashes, rows, layout.patch)

  const stale =
    earlier?.claims.filter((old) => !links.claims.some(({ name, spec }) => name === old.name && spec === old.spec)) ??
    []
  const unlinked = stale.filter((old) => !links.claims.some(({ name }) => name === old.name))
  const unlisted = description.bundles.flatMap(({ name, isMountedByAnother }) => (isMountedByAnother ? name : []))
  const currentManifest = current.manifest ?? ownManifestText
  const manifest =
    stale.length === 0 && holdsClaims(parseProfileManifest(currentManifest, layout.manifest), links.claims, unlisted)
      ? currentManifest
      : manifestText(withClaims(ownManifest, links.claims, unlisted), [currentManifest])

  const exemptions = planExemptions(layout, host, description.bundles, earlier?.grants)
  const isNewHome = created.includes('home')
  const record: InstallRecord = {
    version: 1,
    hostVersion: host.version,
    created,
    original: {
      patch: ownPatch,
      manifest: ownManifestText,
      workspace: created.includes('profile') ? newProfileFile(host, 'pnpm-workspace.yaml') : undefined,
      settings: (isNewHome ? firstSettings(host, description) : undefined) ?? earlier?.original.settings,
    },
    claims: links.claims,
    blockRows: rows.map(rowDigest),
    adopted: [...new Set(clashes.map(clashKey))],
    grants: exemptions.grants,
  }
  const linkedDirs = description.bundles.filter((bundle) => !bundle.copyOf).map((bundle) => bundle.dir)
  const edits = [
    ...replaceFile(layout.hostPointer, host.cacheDir && `${basename(host.cacheDir)}\n`),
    ...addFile(layout.settings, host.traits.settingsIn === 'settings.yaml' ? record.original.settings : undefined),
    ...addFile(layout.workspace, record.original.workspace),
    ...Object.entries(supportBundleFiles(host, description, linkedDirs, isNewHome)).flatMap(([name, text]) =>
      replaceFile(join(layout.support, name), text),
    ),
    ...links.changes,
    ...exemptions.changes,
    ...textChange(
      layout.homePatch,
      current.homePatch,
      own.homePatch && adoptInHomePatch(own.homePatch, clashes, layout),
    ),
    ...textChange(layout.patch, current.patch, patch),
    ...textChange(layout.manifest, current.manifest, manifest),
    ...unlinked.flatMap((claim) => releaseLink(claim, layout)),
  ]
  if (edits.length === 0 && earlier?.hostVersion === host.version) return { changes: [], record, unlinked: [] }

  // The record comes first and covers both installs, so one that is killed half-way can be taken back.
  const interim = recordText({
    ...record,
    claims: [...record.claims, ...stale],
    blockRows: [...new Set([...record.blockRows, ...(earlier?.blockRows ?? [])])],
    grants: [...record.grants, ...(earlier?.grants ?? [])],
  })
  const writeRecord = (before: string | undefined, after: string): Change[] => {
    return textChange(layout.record, before, after).map((change) => ({ ...change, mode: 0o600 }))
  }
  return {
    changes: [
      ...writeRecord(readText(layout.record, 32), interim),
      ...edits,
      ...writeRecord(interim, recordText(record)),
    ],
    record,
    unlinked: unlinked.map((claim) => claim.name),
  }
}

function whatIsNew({ layout, madeFolder }: InstallRequest): InstallRecord['created'] {
  const contents = existsSync(layout.home) ? readdirSync(layout.home) : []
  const isNew = {
    folder: madeFolder,
    home: contents.every((name) => [basename(layout.state), '.DS_Store', 'lost+found'].includes(name)),
    profile: !existsSync(layout.manifest),
    patch: !existsSync(layout.patch),
  }
  return (['folder', 'home', 'profile', 'patch'] as const).filter((part) => isNew[part])
}

function adopt(text: string, clashes: Clash[], path: string): string {
  const ids = clashes.filter((clash) => clash.kind === 'row' && clash.path === path).map((clash) => clash.name)
  return ids.length === 0
    ? text
    : setAside(text, { matches: (row) => ids.includes(row.id ?? ''), kind: 'inserts', owner: INSTALLER }, path)
}

function adoptInHomePatch(text: string, clashes: Clash[], layout: HomeLayout): string {
  const rest = adopt(text, clashes, layout.homePatch)
  return rest !== text && parseRows(rest, layout.homePatch).length === 0 ? rest + EMPTY_LIST : rest
}

function replaceFile(path: string, text: string | undefined): Change[] {
  return textChange(path, readText(path), text)
}

function addFile(path: string, text: string | undefined): Change[] {
  return existsSync(path) ? [] : textChange(path, undefined, text)
}
