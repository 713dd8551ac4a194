import { existsSync, globSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { LOCKS } from 'package-manager-detector/constants'
import { unlessBroken } from '../util/errors.ts'
import { readText, withoutBom } from '../util/files.ts'
import { parseYaml } from '../util/yaml.ts'

export type PackageManager = 'npm' | 'pnpm' | 'yarn' | 'yarn@berry' | 'bun'

type Ranges = Record<string, string>

/** The keys of pnpm-workspace.yaml, and of a root manifest, that matter here. */
export interface WorkspaceConfig {
  packages?: string[]
  catalog?: Ranges
  catalogs?: Record<string, Ranges>
  allowBuilds?: Record<string, unknown>
  onlyBuiltDependencies?: string[]
  trustedDependencies?: string[]
  dangerouslyAllowAllBuilds?: boolean
  packageManager?: string
}

/** The packages that one package manager installs together. A lone package is a workspace of one. */
export interface Workspace {
  root: string
  manager: PackageManager
  lockfile: string | undefined
  config: WorkspaceConfig
  /** By package name. */
  members: Map<string, { dir: string; version: string | undefined }>
}

/** The nearest workspace above `dir` that has it as a member, else `dir` as a workspace of its own. */
export function workspaceOf(dir: string): Workspace {
  for (let root = dir; root !== dirname(root) && !root.endsWith('/node_modules'); root = dirname(root)) {
    if (root === dir) continue
    const workspace = unlessBroken(() => readWorkspace(root))
    if (workspace?.members.values().some((member) => member.dir === dir)) return workspace
  }
  return readWorkspace(dir)
}

/** A manifest, or `{}` if it is missing or broken. Another package's broken manifest must not stop this plugin. */
// oxlint-disable-next-line typescript/no-explicit-any -- any JSON
export function peekManifest(dir: string): Record<string, any> {
  return unlessBroken(() => JSON.parse(withoutBom(readText(join(dir, 'package.json')) ?? ''))) ?? {}
}

export function readWorkspace(root: string): Workspace {
  const { workspaces, pnpm, ...manifest } = peekManifest(root)
  const pnpmFile = readYamlIfPresent(join(root, 'pnpm-workspace.yaml'))
  const yarnFile = readYamlIfPresent(join(root, '.yarnrc.yml'))
  const listed = Array.isArray(workspaces) ? { packages: workspaces } : workspaces
  const config: WorkspaceConfig = { ...manifest, ...pnpm, ...listed, ...yarnFile, ...pnpmFile }

  const lockfiles = Object.keys(LOCKS).filter((name) => !name.includes('workspace') && existsSync(join(root, name)))
  const [, declared, major] = /^\^?(npm|pnpm|yarn|bun)@(\d+)/.exec(String(config.packageManager)) ?? []
  let name = declared ?? LOCKS[lockfiles[0] ?? '']
  if (pnpmFile) name ??= 'pnpm'
  if (yarnFile) name ??= 'yarn'
  name ??= 'npm'
  const isBerry = major ? major !== '1' : yarnFile !== undefined
  const lockfile = lockfiles.find((file) => LOCKS[file] === name)
  return {
    root,
    manager: managerNamed(name, isBerry),
    lockfile: lockfile && join(root, lockfile),
    config,
    members: membersOf(root, config),
  }
}

function readYamlIfPresent(path: string): object | undefined {
  const text = readText(path)
  if (text === undefined) return undefined
  return parseYaml(text, path) ?? {}
}

function managerNamed(name: string, isBerry: boolean): PackageManager {
  if (name === 'yarn') return isBerry ? 'yarn@berry' : 'yarn'
  return name === 'pnpm' || name === 'bun' ? name : 'npm'
}

/**
 * Not left to @manypkg/tools, which throws if a pnpm root has no package.json, or if any member's manifest is broken
 * or has a byte order mark.
 */
function membersOf(root: string, { packages }: WorkspaceConfig): Workspace['members'] {
  const patterns = (Array.isArray(packages) ? packages : []).map(String)
  const included = patterns.filter((pattern) => !pattern.startsWith('!'))
  const negated = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1))
  const excluded = new Set(manifestsMatching(root, negated))

  const members: Workspace['members'] = new Map()
  for (const path of manifestsMatching(root, included).toSorted()) {
    if (excluded.has(path)) continue
    const dir = realpathSync(join(root, dirname(path)))
    const { name, version } = peekManifest(dir)
    if (typeof name === 'string') members.set(name, { dir, version })
  }
  return members
}

function manifestsMatching(root: string, folderPatterns: string[]): string[] {
  const patterns = folderPatterns.map((pattern) => join(pattern, 'package.json'))
  return globSync(patterns, { cwd: root, exclude: (path) => /(^|\/)node_modules$/.test(path) })
}

/** A `workspace:` or `catalog:` range as this package manager would publish it. npm and Yarn 1 publish it as it is. */
export function publishedRange({ manager, members, config }: Workspace, name: string, range: string): string {
  const [, protocol, rest = ''] = /^(workspace|catalog):(.*)$/.exec(range) ?? []
  if (!protocol || manager === 'npm' || manager === 'yarn') return range
  if (protocol === 'catalog') {
    const catalog = rest || 'default'
    const fromDefault = catalog === 'default' ? config.catalog?.[name] : undefined
    return fromDefault ?? config.catalogs?.[catalog]?.[name] ?? range
  }
  const version = members.get(name)?.version
  if (!version) return range
  if (rest === '^' || rest === '~') return rest + version
  const isPath = rest.startsWith('.') || rest.includes('/')
  return rest === '' || rest === '*' || isPath ? version : rest
}
