import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  rmdirSync,
  symlinkSync,
} from 'node:fs'
import { dirname } from 'node:path'
import { progress } from '../../report/terminal.ts'
import { failed, messageOf } from '../../util/errors.ts'
import { readText, refuseDanglingLink, remove, writeText } from '../../util/files.ts'

/** One planned step. `undefined` stands for "does not exist". */
export type Change =
  | { kind: 'text'; path: string; before: string | undefined; after: string | undefined; mode?: number }
  | { kind: 'link'; path: string; before: string | undefined; after: string | undefined }
  | { kind: 'move' | 'copy'; path: string; from: string }

export function textChange(path: string, before: string | undefined, after: string | undefined): Change[] {
  return before === after ? [] : [{ kind: 'text', path, before, after }]
}

export function linkTarget(path: string): string | undefined {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined
}

export function linkChange(path: string, after: string | undefined): Change[] {
  const before = linkTarget(path)
  return before === after ? [] : [{ kind: 'link', path, before, after }]
}

/** Applies `changes`, then `verify`. If either throws, Ctrl-C included, all that was done is undone. */
export async function applyChanges(changes: Change[], verify?: () => Promise<void>): Promise<void> {
  const undo: (() => void)[] = []
  try {
    for (const change of changes) {
      const firstMade = mkdirSync(dirname(change.path), { recursive: true })
      if (firstMade) undo.push(() => pruneEmpty(dirname(change.path), dirname(firstMade)))
      apply(change)
      undo.push(() => revert(change))
    }
    await verify?.()
  } catch (error) {
    for (const step of undo.toReversed()) {
      try {
        step()
      } catch (undoError) {
        progress(`Could not undo a step: ${messageOf(undoError)}`)
      }
    }
    throw error
  }
}

function apply(change: Change): void {
  const { path } = change
  if (change.kind === 'text') {
    if (readText(path, 32) !== change.before) {
      throw failed(
        'EDITED_MEANWHILE',
        `${path} was changed by something else meanwhile.`,
        'Look at it, then try again.',
      )
    }
    if (change.after === undefined) rmSync(path)
    else writeText(path, change.after, change.mode)
  } else if (change.kind === 'link') {
    if (change.after === undefined) rmSync(path, { force: true })
    else replaceWith(path, (draft) => symlinkSync(change.after as string, draft))
  } else if (change.kind === 'move') {
    renameSync(change.from, path)
  } else {
    refuseDanglingLink(path)
    replaceWith(path, (draft) => cpSync(change.from, draft, { recursive: true, verbatimSymlinks: true }))
  }
}

/** Where a link or a folder is made, before it takes its place in one step. */
export function draftOf(path: string): string {
  return `${path}.dsh-dev-draft`
}

function replaceWith(path: string, make: (draft: string) => void): void {
  const draft = draftOf(path)
  remove(draft)
  make(draft)
  renameSync(draft, path)
}

function revert(change: Change): void {
  if (change.kind === 'text' || change.kind === 'link') apply({ ...change, before: change.after, after: change.before })
  else if (change.kind === 'move') renameSync(change.path, change.from)
  else remove(change.path)
}

/** Removes `folder` and its parents below `stop`, for as long as they are empty. */
export function pruneEmpty(folder: string, stop: string): void {
  try {
    for (let path = folder; path.length > stop.length; path = dirname(path)) {
      if (existsSync(path)) rmdirSync(path)
    }
  } catch {
    // Not empty.
  }
}
