import { existsSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { type Change, linkChange, linkTarget } from './changes.ts'
import type { Clash } from '../bundles/clashes.ts'
import type { Bundle } from '../description.ts'
import type { HomeLayout } from '../layout.ts'
import { type ProfileManifest, bundlesOf } from '../manifest.ts'
import type { Claim } from './record.ts'
import { SUPPORT_BUNDLE } from '../support-bundle.ts'

export interface LinkPlan {
  claims: Claim[]
  clashes: Clash[]
  changes: Change[]
}

/** Plans what `dsh plugin add link:DIR` would do for each bundle, without starting pnpm. */
export function planLinks(bundles: Bundle[], own: ProfileManifest, earlier: Claim[], layout: HomeLayout): LinkPlan {
  const plan: LinkPlan = { claims: [], clashes: [], changes: [] }
  const link = (name: string, target: string, specPath: string): void => {
    const path = join(layout.modules, name)
    const previousSpec = own.dependencies?.[name]
    const claimed = earlier.find((claim) => claim.name === name && claim.previousSpec === previousSpec)
    const previousLink = claimed ? claimed.previousLink : linkTarget(path)
    plan.claims.push({
      name,
      spec: `link:${specPath}`,
      previousSpec,
      previousLink,
      wasListed: bundlesOf(own).includes(name),
    })
    if (previousSpec !== undefined && resolve(layout.profile, previousSpec.replace(/^link:/, '')) !== target) {
      plan.clashes.push({ kind: 'dependency', name, path: layout.manifest })
    }
    const aside = join(layout.setAside, name)
    const isUsersOwn = existsSync(path) && linkTarget(path) === undefined
    // The user has put the package back since an earlier install set it aside.
    if (isUsersOwn && existsSync(aside))
      plan.changes.push({ kind: 'move', from: aside, path: `${aside}.${Date.now()}` })
    if (isUsersOwn) plan.changes.push({ kind: 'move', from: path, path: aside })
    if (resolve(dirname(path), linkTarget(path) ?? '') !== target) plan.changes.push(...linkChange(path, target))
  }

  link(SUPPORT_BUNDLE, layout.support, relative(layout.profile, layout.support))
  for (const { name, dir, copyOf } of bundles) {
    if (!copyOf) {
      link(name, dir, dir)
      continue
    }
    // A copy, because clearing the cache must not stop the user's own dsh from starting.
    const copy = join(layout.companions, basename(copyOf))
    if (!existsSync(copy)) plan.changes.push({ kind: 'copy', from: copyOf, path: copy })
    const target = join(copy, 'node_modules', name)
    link(name, target, relative(layout.profile, target))
  }
  return plan
}
