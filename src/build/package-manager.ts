import { realpathSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { toolsFolder } from '../host/acquire/launcher.ts'
import { QUICK_AND_QUIET_ENV, pnpmFolder } from '../host/acquire/pnpm.ts'
import type { PackageManager, Workspace } from '../project/workspace.ts'
import { machineLacks } from '../util/errors.ts'
import { isInside, packagePath } from '../util/paths.ts'
import { type RunResult, findOnPath, run } from '../util/process.ts'

interface Commands {
  install(hasLock: boolean, withTools: boolean): string[]
  /** For a lockfile that cannot be followed: it may name its author's mirror, or versions that have been withdrawn. */
  installWithoutLock?(withTools: boolean): string[]
  run: string[]
  pack(into: string): string[]
}

const PNPM_INSTALL = ['install', '--config.confirm-modules-purge=false', '--config.strict-dep-builds=false']
const PNPM_UNFROZEN = ['--no-frozen-lockfile', '--config.auto-install-peers=false']
const NO_LOCK = '--no-package-lock'
const NPM_INSTALL = [
  'install',
  '--legacy-peer-deps',
  '--no-save',
  '--no-audit',
  '--no-fund',
  '--fetch-retry-mintimeout=500',
  '--fetch-retry-maxtimeout=1000',
]

function npmInstall(withTools: boolean, lockFlag: string): string[] {
  return [...NPM_INSTALL, withTools ? '--include=dev' : '--omit=dev', lockFlag]
}

/** Peers are left out where the manager allows it: the host provides them, and npm does not finish resolving DSH's. */
const COMMANDS: Record<PackageManager, Commands> = {
  npm: {
    install: (hasLock, withTools) => npmInstall(withTools, hasLock ? '--replace-registry-host=always' : NO_LOCK),
    installWithoutLock: (withTools) => npmInstall(withTools, NO_LOCK),
    run: ['run', '--silent'],
    pack: (into) => ['pack', '--silent', '--no-update-notifier', '--pack-destination', into],
  },
  pnpm: {
    install: (hasLock) => [...PNPM_INSTALL, ...(hasLock ? ['--frozen-lockfile'] : PNPM_UNFROZEN)],
    installWithoutLock: () => [...PNPM_INSTALL, ...PNPM_UNFROZEN],
    run: ['--config.verify-deps-before-run=false', '--silent', 'run'],
    pack: (into) => ['--config.verify-deps-before-run=false', 'pack', '--pack-destination', into],
  },
  yarn: {
    install: () => ['install', '--pure-lockfile', '--non-interactive', '--production=false'],
    run: ['--silent', 'run'],
    pack: (into) => ['pack', '--filename', join(into, 'package.tgz')],
  },
  'yarn@berry': {
    install: (hasLock) => ['install', hasLock ? '--immutable' : '--no-immutable'],
    run: ['run'],
    pack: (into) => ['pack', '--out', join(into, 'package.tgz')],
  },
  bun: {
    install: () => ['install', '--no-save', '--omit=peer'],
    run: ['run', '--silent'],
    pack: (into) => ['pm', 'pack', '--destination', into],
  },
}

export interface Manager extends Commands {
  exec(args: string[], cwd: string): Promise<RunResult>
}

/**
 * The workspace's own package manager, so that its own policy on install scripts holds. pnpm comes with dsh-dev.
 * Where another is missing, npm stands in for it if `isEssential` is false.
 */
export async function managerOf({ manager, root }: Workspace, isEssential: boolean): Promise<Manager> {
  const name = manager.replace(/@.*/, '')
  const isThere = name === 'pnpm' || findOnPath(name).length > 0
  if (!isThere && isEssential)
    throw machineLacks(
      'NO_PACKAGE_MANAGER',
      `${root} is managed with ${name}, which is not on PATH.`,
      `Install ${name}.`,
    )
  const needsOurs =
    name === 'pnpm' &&
    findOnPath(name)
      .slice(0, 1)
      .every((path) => isInside(pnpmFolder(), realpathSync(path)))
  const env = {
    ...withOwnCommand(needsOurs ? [await toolsFolder()] : []),
    ...(name === 'pnpm' && QUICK_AND_QUIET_ENV),
    // Ours stands in for whichever version the project names, and downloads no other.
    ...(needsOurs && { pnpm_config_pm_on_fail: 'ignore' }),
    // DSH loads plugins with plain Node, which cannot read Plug'n'Play.
    ...(manager === 'yarn@berry' && { YARN_NODE_LINKER: 'node-modules' }),
  }
  return {
    ...COMMANDS[isThere ? manager : 'npm'],
    exec: (args, cwd) => run([isThere ? name : 'npm', ...args], { cwd, env }),
  }
}

/** The environment for a plugin's scripts, in which `dsh-dev` is found even before its own install. */
export function withOwnCommand(last: string[] = []): NodeJS.ProcessEnv {
  return { ...process.env, PATH: [packagePath('bin'), process.env.PATH, ...last].join(delimiter) }
}
