import { lstatSync, mkdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { badInput } from '../../util/errors.ts'
import { lock } from '../../util/lock.ts'
import { userPath } from '../../util/paths.ts'
import { variable } from '../../util/variables.ts'
import { pruneEmpty } from './changes.ts'
import type { HomeLayout } from '../layout.ts'

export function homePath(flag: string | undefined): string {
  if (flag?.trim() === '') throw badInput('BAD_HOME', '--dsh-home is empty.', 'Give it a folder, or leave it out.')
  return userPath(flag ?? variable('DSH_HOME') ?? '~/.dsh')
}

/** A profile is code that DSH runs, so dsh-dev writes only to a home that belongs to this user. */
export function refuseForeignHome(layout: HomeLayout): void {
  for (const path of [layout.home, dirname(layout.profile), layout.profile, layout.patch, layout.manifest]) {
    const seen = [lstatSync, statSync].map((stat) => stat(path, { throwIfNoEntry: false }))
    if (path === layout.home && seen[1]?.isDirectory() === false) {
      throw badInput('BAD_HOME', `${path} is a file, not a folder.`, 'Choose another DSH_HOME.')
    }
    // A link that belongs to root is allowed: an administrator has put it there.
    const owner = seen.find(
      (stats) => stats && stats.uid !== process.getuid?.() && !(stats.isSymbolicLink() && stats.uid === 0),
    )
    if (owner) {
      throw badInput(
        'FOREIGN_HOME',
        `${path} belongs to another user (uid ${owner.uid}).`,
        'Run this as that user, or choose another DSH_HOME.',
      )
    }
  }
}

export interface HomeLock extends AsyncDisposable {
  madeFolder: boolean
}

/** Keeps other installs out of the home. If nothing was written meanwhile, it leaves no folder behind. */
export async function lockHome(layout: HomeLayout): Promise<HomeLock> {
  const firstMade = mkdirSync(layout.home, { recursive: true, mode: 0o700 })
  refuseForeignHome(layout)
  const held = await lock(join(layout.state, 'install'))
  return {
    madeFolder: firstMade !== undefined,
    async [Symbol.asyncDispose]() {
      await held[Symbol.asyncDispose]()
      pruneEmpty(layout.state, firstMade ? dirname(firstMade) : layout.home)
    },
  }
}
