import { cpSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { makeFolderOnce } from '../../src/util/lock.ts'
import { ROOT } from './machine.ts'

const PLATFORM = 'dsh-dev-platform'
const COPIED = ['bin', 'dist', 'package.json']

/**
 * Makes the `node_modules` that the tests' plugins get: this checkout's packages, and a copy of its build.
 * Playwright and vitest compile again all code that is outside a `node_modules`, which for a link to the checkout
 * costs seconds in each run, and moves the offsets that coverage counts by.
 */
export async function makeProjectModules() {
  const parent = join(realpathSync(join(ROOT, 'node_modules')), '.cache/project-modules')
  const build = `build-${Math.round(statSync(join(ROOT, 'dist/index.js')).mtimeMs)}`
  mkdirSync(parent, { recursive: true })
  const older = readdirSync(parent).filter((name) => !name.includes(build))
  for (const name of older) rmSync(join(parent, name), { recursive: true, force: true })
  await makeFolderOnce(join(parent, build), async (draft) => {
    const modules = join(draft, 'node_modules')
    linkEntries(join(ROOT, 'node_modules'), modules, [PLATFORM, '.cache'])
    const platform = join(modules, PLATFORM)
    linkEntries(ROOT, platform, [...COPIED, 'node_modules', '.git'])
    for (const name of COPIED) cpSync(join(ROOT, name), join(platform, name), { recursive: true })
    // A bundle names the files that it inlines, and must be the same whether a command or a fixture has built it.
    rmSync(join(platform, 'dist/kit'), { recursive: true })
    symlinkSync(join(ROOT, 'dist/kit'), join(platform, 'dist/kit'))
  })
  return join(parent, build, 'node_modules')
}

function linkEntries(from, to, except) {
  mkdirSync(to)
  for (const name of readdirSync(from).filter((one) => !except.includes(one)))
    symlinkSync(join(from, name), join(to, name))
}
