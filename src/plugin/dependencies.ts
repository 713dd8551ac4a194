import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import semver from 'semver'
import { pnpmCommand } from '../dsh/acquire/pnpm.ts'
import { isHostPackage } from '../dsh/adapter/peers.ts'
import { machineLacks } from '../support/errors.ts'
import { readText } from '../support/files.ts'
import { packagePath } from '../support/paths.ts'
import { run } from '../support/process.ts'
import { lastLines, progress } from '../support/terminal.ts'
import type { Manifest } from './plugin.ts'

const PLATFORM_PACKAGE = 'dsh-dev-platform'

export type Purpose = 'run' | 'test'

/** dsh-dev's own bundler needs none of the author's tools. */
function needsTools({ scripts }: Manifest, purpose: Purpose): boolean {
  return purpose === 'test' || (scripts?.build ?? 'dsh-dev build') !== 'dsh-dev build'
}

/** What the plugin needs for `purpose` and Node would not find from `dir`. */
export function missingDependencies(dir: string, manifest: Manifest, purpose: Purpose): string[] {
  const wanted = { ...(needsTools(manifest, purpose) ? manifest.devDependencies : {}), ...manifest.dependencies }
  return Object.keys(wanted).filter((name) => {
    if (isHostPackage(name) || name === PLATFORM_PACKAGE) return false
    const version = installedVersion(dir, name)
    const range = semver.validRange(wanted[name])
    return version === undefined || (range !== null && !semver.satisfies(version, range, { includePrerelease: true }))
  })
}

function installedVersion(dir: string, name: string): string | undefined {
  const folders = createRequire(join(dir, 'package.json')).resolve.paths(`${name}/`) ?? []
  const path = folders.map((folder) => join(folder, name, 'package.json')).find((candidate) => existsSync(candidate))
  return path && (JSON.parse(readText(path) ?? '{}').version ?? '0.0.0')
}

export async function installDependencies(dir: string, manifest: Manifest, purpose: Purpose = 'run'): Promise<void> {
  const missing = missingDependencies(dir, manifest, purpose)
  if (missing.length === 0) return
  progress(`Installing the dependencies of ${manifest.name}`)
  const result = await run(installCommand(dir, needsTools(manifest, purpose)), { cwd: dir, env: withOwnCommand() })
  if (result.ok) return
  throw machineLacks(
    'DEPENDENCIES_MISSING',
    `${manifest.name} needs ${missing.join(', ')}, and the install failed:\n${lastLines(result.output, 8)}`,
    `Install its dependencies in ${dir}, then try again.`,
  )
}

/** Peers are never installed: the host provides them, and npm does not finish resolving DSH's. */
function installCommand(dir: string, withTools: boolean): string[] {
  if (existsSync(join(dir, 'pnpm-lock.yaml')))
    return [...pnpmCommand(), 'install', '--config.confirm-modules-purge=false']
  const lockfile = existsSync(join(dir, 'package-lock.json')) ? [] : ['--no-package-lock']
  const quick = ['--no-audit', '--no-fund', '--fetch-retry-mintimeout=500', '--fetch-retry-maxtimeout=1000']
  // Leaving the tools out would also remove those that are installed.
  const tools = withTools || existsSync(join(dir, 'node_modules/.bin')) ? '--include=dev' : '--omit=dev'
  return ['npm', 'install', '--legacy-peer-deps', tools, '--no-save', ...quick, ...lockfile]
}

/** The environment for a plugin's npm scripts, in which `dsh-dev` is found even before its own install. */
export function withOwnCommand(): NodeJS.ProcessEnv {
  return { ...process.env, PATH: [packagePath('bin'), process.env.PATH].join(delimiter) }
}
