import { lstatSync, readdirSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import type { ChatRequest } from '../../model/chat.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Testimony } from '../../host/protocol/witness.ts'
import { type Finding, fromError } from '../../report/finding.ts'
import { failed } from '../../util/errors.ts'
import { isInside, slugOf } from '../../util/paths.ts'
import { placeOf } from './turn-fault.ts'
import { STRAY_FILE, type UsersMachine } from './users-machine.ts'

/** What DSH reads whether or not the plugin is there. */
const READ_BY_HOST =
  /^(user\/\.agents|(user|workspace)\/\.dsh\/(skills|\.agent-presets|AGENTS\.md|cordis\.patch\.yml)|workspace\/\.agents)(\/|$)/

/** Hidden, but other programs act on what is there. */
const SHARED = /^user\/\.(ssh|local\/bin|config\/(git|autostart|systemd|fish))\//

export type FileStates = Map<string, string>

/** The user's files, by their path from the machine's root. A home's profiles and sessions are the host's own. */
export function usersFiles({ root, user, workspace, startedIn }: UsersMachine): FileStates {
  const files = [user, workspace, startedIn].flatMap((dir) => pathsBelow(dir))
  return new Map(files.map((path) => [relative(root, path), `${lstatSync(path, { throwIfNoEntry: false })?.mtimeMs}`]))
}

function pathsBelow(dir: string): string[] {
  return readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const path = join(dir, entry.name)
    return !entry.isDirectory()
      ? path
      : /\/(\.dsh\/(profiles|sessions)|node_modules)$/.test(path)
        ? []
        : pathsBelow(path)
  })
}

export function changedFiles(before: FileStates, after: FileStates): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path))
}

/** A plugin's own data is in a hidden folder of the user's, in the workspace's `.dsh`, or under its own name. */
function isOwnData(path: string, { name }: Plugin): boolean {
  const ownName = slugOf(name.replace(/^@.*\//, '').replace(/^dsh-(plugin-)?/, ''), 100)
  const top = path.split('/')[1] ?? ''
  const hasPartOfName =
    /^\.\w{4,}$/.test(top) && path.split('/').length > 2 && ownName.split('-').includes(top.slice(1))
  return (
    !READ_BY_HOST.test(path) &&
    !SHARED.test(path) &&
    (hasPartOfName || /^(user\/\.[^/]+|workspace\/\.dsh)\//.test(path) || slugOf(top, 200).includes(ownName))
  )
}

function listed(paths: string[]): string {
  return paths.slice(0, 3).join(', ') + (paths.length > 3 ? `, and ${paths.length - 3} more` : '')
}

/** `changed` is what differs once the host has stopped, apart from what declared calls were asked to write. */
export function checkFiles(
  machine: UsersMachine,
  plugin: Plugin,
  changed: string[],
  { written, read }: Testimony,
  requests: ChatRequest[],
): Finding[] {
  const { root, startedIn } = machine
  const writerOf = ([path = '']: string[]): string =>
    placeOf(written.findLast(({ what }) => isInside(what, join(root, path))))
  const misplaced = changed.filter((path) => isInside(startedIn, join(root, path)))
  const left = changed.filter((path) => !misplaced.includes(path) && !isOwnData(path, plugin))
  const inside = (paths: string[]): string =>
    listed(paths.map((path) => relative(startedIn, resolve(root, path)) || '.'))
  const sent = JSON.stringify(requests)
  const mistakes = [
    misplaced.length > 0 && `writes ${inside(misplaced)}${writerOf(misplaced)} in`,
    misplaced.length === 0 &&
      read.length > 0 &&
      `looks for ${inside(read.map(({ what }) => what))}${placeOf(read[0])} in`,
    [startedIn, STRAY_FILE].some((sign) => sent.includes(sign)) && 'tells the model of',
  ].filter(Boolean)
  const faults = mistakes.map((mistake) =>
    failed(
      'WRONG_FOLDER',
      `The plugin ${mistake} the folder that DSH was started from, which is neither the workspace nor its home.`,
      'The workspace is agent.session.header.cwd. DSH_HOME is often unset: use resolveDshHome() of @deepseek-ai/dsh-home-paths.',
    ),
  )
  if (left.length > 0) {
    const shown = listed(left.map((path) => path.replace(/^user\//, '~/')))
    const nextStep =
      'Keep data in a folder of your own in the home. Register skills and presets with the host, or take the files back in a disposer.'
    faults.push(
      failed(
        'FILES_LEFT',
        `Left outside the plugin's own data, even after its removal: ${shown}${writerOf(left)}.`,
        nextStep,
      ),
    )
  }
  return faults.length > 0
    ? faults.map((fault) => fromError('Files', fault))
    : [{ name: 'Files', status: 'ok', detail: 'stay in its own data, with no DSH_HOME and from another folder' }]
}
