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

export function workspaceOf(dir: string): Workspace {
  for (let root = dir; root !== dirname(root) && !root.endsWith('/node_modules'); root = dirname(root)) {
    const workspace = root === dir ? undefined : unlessBroken(() => readWorkspace(root))
    if (workspace && [...workspace.members.values()].some((member) => member.dir === dir)) return workspace
  }
  return readWorkspace(dir)
}

/** For a look at a neighbour, whose faults are not this plugin's. */
// oxlint-disable-next-line typescript/no-explicit-any -- any JSON
export function peekManifest(dir: string): Record<string, any> {
  return unlessBroken(() => JSON.parse(withoutBom(readText(join(dir, 'package.json')) ?? ''))) ?? {}
}

export function readWorkspace(root: string): Workspace {
  const { workspaces, pnpm, ...manifest } = peekManifest(root)
  const yaml = (name: string): object | undefined => {
    const text = readText(join(root, name))
    return text === undefined ? undefined : (parseYaml(text, join(root, name)) ?? {})
  }
  const ofPnpm = yaml('pnpm-workspace.yaml')
  const ofYarn = yaml('.yarnrc.yml')
  const listed = Array.isArray(workspaces) ? { packages: workspaces } : workspaces
  const config: WorkspaceConfig = { ...manifest, ...pnpm, ...listed, ...ofYarn, ...ofPnpm }

  const locks = Object.keys(LOCKS).filter((name) => !name.includes('workspace') && existsSync(join(root, name)))
  const [, named, major] = /^\^?(npm|pnpm|yarn|bun)@(\d+)/.exec(String(config.packageManager)) ?? []
  const name = named ?? LOCKS[locks[0] ?? ''] ?? (ofPnpm ? 'pnpm' : ofYarn ? 'yarn' : 'npm')
  const isBerry = name === 'yarn' && (major ? major !== '1' : ofYarn !== undefined)
  const manager = isBerry ? 'yarn@berry' : ['pnpm', 'yarn', 'bun'].includes(name) ? (name as PackageManager) : 'npm'
  const lockfile = locks.find((file) => LOCKS[file] === name)
  return { root, manager, lockfile: lockfile && join(root, lockfile), config, members: membersOf(root, config) }
}

function membersOf(root: string, { packages }: WorkspaceConfig): Workspace['members'] {
  const patterns = (Array.isArray(packages) ? packages : []).map(String)
  const manifests = (wanted: string[]): string[] =>
    globSync(
      wanted.map((pattern) => join(pattern, 'package.json')),
      { cwd: root, exclude: (path) => /(^|\/)node_modules$/.test(path) },
    )
  const excluded = manifests(patterns.flatMap((pattern) => (pattern.startsWith('!') ? pattern.slice(1) : [])))
  const dirs = manifests(patterns.filter((pattern) => !pattern.startsWith('!')))
    .filter((path) => !excluded.includes(path))
    .toSorted()
    .map((path) => realpathSync(join(root, dirname(path))))
  return new Map(
    dirs.flatMap((dir) => {
      const { name, version } = peekManifest(dir)
      return typeof name === 'string' ? [[name, { dir, version }] as const] : []
    }),
  )
}

/** A `workspace:` or `catalog:` range as this package manager would publish it. npm and Yarn 1 publish it as it is. */
export function publishedRange({ manager, members, config }: Workspace, name: string, range: string): string {
  const [, protocol, rest = ''] = /^(workspace|catalog):(.*)$/.exec(range) ?? []
  if (!protocol || manager === 'npm' || manager === 'yarn') return range
  if (protocol === 'catalog') {
    const isDefault = rest === '' || rest === 'default'
    return (isDefault ? config.catalog?.[name] : undefined) ?? config.catalogs?.[rest || 'default']?.[name] ?? range
  }
  const version = members.get(name)?.version
  if (!version) return range
  return /^[\^~]$/.test(rest) ? rest + version : /^(\*?$|[./]|.*\/)/.test(rest) ? version : rest
}
