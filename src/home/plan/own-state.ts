import { existsSync, lstatSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { readText } from '../../util/files.ts'
import { withBlock, withoutBlock } from '../patch/block.ts'
import { type Change, linkChange, linkTarget } from './changes.ts'
import type { HomeLayout } from '../layout.ts'
import { manifestText, parseProfileManifest, withoutClaims } from '../manifest.ts'
import type { Claim, InstallRecord } from './record.ts'
import { bringBack } from '../patch/set-aside.ts'
import { withTidyBlock } from '../patch/tidy.ts'

/** The files of a profile that belong to the user. */
export interface ProfileFiles {
  patch: string | undefined
  homePatch: string | undefined
  manifest: string | undefined
}

export function readProfileFiles(layout: HomeLayout): ProfileFiles {
  return { patch: readText(layout.patch), homePatch: readText(layout.homePatch), manifest: readText(layout.manifest) }
}

/** The files as they would be had install never run: the original bytes, or those plus the user's edits. */
export function withoutOurs(files: ProfileFiles, record: InstallRecord | undefined, layout: HomeLayout): ProfileFiles {
  return {
    patch: files.patch && ownPatch(files.patch, record, layout.patch),
    homePatch: files.homePatch && ownHomePatch(files.homePatch),
    manifest: files.manifest && record ? ownManifest(files.manifest, record, layout.manifest) : files.manifest,
  }
}

function ownPatch(text: string, record: InstallRecord | undefined, path: string): string {
  const own = withoutBlock(bringBack(withTidyBlock(text, record, path)), path)
  if (!record) return own
  // Adding the block can remove a "[]" or add a line break. If the original gives the same text once a block has been
  // added and removed, the user has changed nothing.
  const untouched = withoutBlock(withBlock(record.original.patch, [{ id: 'any' }], path), path)
  return own === untouched ? record.original.patch : own
}

/** Keeps a home's patch file a list while its only rows are set aside. */
export const EMPTY_LIST = '\n[] # (added by dsh-dev)\n'

function ownHomePatch(text: string): string {
  return bringBack(text).replace(EMPTY_LIST, '')
}

function ownManifest(text: string, record: InstallRecord, path: string): string {
  return manifestText(withoutClaims(parseProfileManifest(text, path), record.claims), [text, record.original.manifest])
}

/** Gives a claimed place in `node_modules` back to what was there, unless the user has replaced our link. */
export function releaseLink(claim: Claim, layout: HomeLayout): Change[] {
  const path = join(layout.modules, claim.name)
  const target = linkTarget(path)
  const ours = claim.spec.replace(/^link:/, '')
  // pnpm rewrites links as relative ones, so they are compared by where they lead.
  const isOurs = target !== undefined && resolve(path, '..', target) === resolve(layout.profile, ours)
  if (!isOurs && lstatSync(path, { throwIfNoEntry: false })) return []
  const aside = join(layout.setAside, claim.name)
  return [
    ...linkChange(path, claim.previousLink),
    ...(existsSync(aside) ? [{ kind: 'move' as const, from: aside, path }] : []),
  ]
}
