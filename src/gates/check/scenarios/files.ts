import { lstatSync, readdirSync } from 'node:fs'
import { join, relative } from 'node:path'
import { type Observation, ofType } from '../../../host/protocol/observation.ts'
import type { Files, Named } from '../../../rules/evidence.ts'
import { isInside } from '../../../util/paths.ts'
import type { Installation } from '../checked-host.ts'
import { placeOf } from '../observed.ts'
import { STRAY_FILE, type UsersMachine } from '../users-machine.ts'

const HOSTS_OWN = /\/(\.dsh\/(profiles|sessions)|node_modules)$/

/** Notes the user's files as they are now. The function that it returns lists those that have changed since. */
export function trackFiles(machine: UsersMachine): () => string[] {
  const before = modifiedTimes(machine)
  return () => {
    const after = modifiedTimes(machine)
    return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path))
  }
}

/** When each file was last written, by its path from the machine's root. */
function modifiedTimes({ root, user, workspace, startedIn }: UsersMachine): Map<string, number | undefined> {
  const files = [user, workspace, startedIn].flatMap((dir) => pathsBelow(dir))
  return new Map(files.map((path) => [relative(root, path), lstatSync(path, { throwIfNoEntry: false })?.mtimeMs]))
}

function pathsBelow(dir: string): string[] {
  return readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const path = join(dir, entry.name)
    if (!entry.isDirectory()) return [path]
    return HOSTS_OWN.test(path) ? [] : pathsBelow(path)
  })
}

/** `changed` is what differs once the host has stopped, apart from what declared calls were asked to write. */
export function filesOf(
  { project, machine, model }: Installation,
  changed: string[],
  observations: Observation[],
): Files {
  const { root, startedIn } = machine
  const { write: writes = [], read: reads = [] } = Object.groupBy(ofType(observations, 'file'), ({ access }) => access)
  const sent = JSON.stringify(model.requests)
  return {
    packageName: project.plugin.name,
    changed: changed.map((name) => ({
      name,
      place: placeOf(writes.findLast(({ path }) => isInside(path, join(root, name)))),
    })),
    readInStartFolder: reads.map((read) => ({ name: relative(startedIn, read.path) || '.', place: placeOf(read) })),
    isStartFolderInRequests: sent.includes(startedIn) || sent.includes(STRAY_FILE),
  }
}

/** What two starts have done, with each file named once. */
export function filesOfBoth(first: Files, second: Files): Files {
  const union = (a: Named[], b: Named[]): Named[] => [
    ...a,
    ...b.filter(({ name }) => !a.some((one) => one.name === name)),
  ]
  return {
    ...first,
    changed: union(first.changed, second.changed),
    readInStartFolder: union(first.readInStartFolder, second.readInStartFolder),
  }
}
