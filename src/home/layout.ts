import { join } from 'node:path'
import { HOST_POINTER } from '../host/acquire/launcher.ts'
import { SUPPORT_FOLDER } from './support-bundle.ts'

export const PATCH_FILE = 'cordis.patch.yml'

/** Where things are in a home. */
export interface HomeLayout {
  home: string
  homePatch: string
  settings: string
  credentials: string
  /** dsh-dev's own folder in the home, and what it keeps there. */
  state: string
  record: string
  backups: string
  homeBackups: string
  hostPointer: string
  /** Only in the homes that dsh-dev runs itself. */
  appliedConfig: string
  profile: string
  patch: string
  manifest: string
  workspace: string
  grants: string
  modules: string
  support: string
  companions: string
  setAside: string
  /** What the host itself writes at every start. */
  hostRoot: string
  hostModules: string
}

export function homeLayout(home: string, profileName = 'web'): HomeLayout {
  const profile = join(home, 'profiles', profileName)
  return {
    home,
    homePatch: join(home, PATCH_FILE),
    settings: join(home, 'settings.yaml'),
    credentials: join(home, '.credentials.yaml'),
    state: join(home, 'dsh-dev'),
    record: join(home, 'dsh-dev', `${profileName}.json`),
    backups: join(home, 'dsh-dev/backups'),
    homeBackups: join(home, 'dsh-dev/homes'),
    hostPointer: join(home, HOST_POINTER),
    appliedConfig: join(home, 'dsh-dev', `${profileName}-config.json`),
    profile,
    patch: join(profile, PATCH_FILE),
    manifest: join(profile, 'package.json'),
    workspace: join(profile, 'pnpm-workspace.yaml'),
    grants: join(profile, 'compatibility.json'),
    modules: join(profile, 'node_modules'),
    support: join(profile, SUPPORT_FOLDER),
    companions: join(profile, SUPPORT_FOLDER, 'companions'),
    setAside: join(home, 'dsh-dev/set-aside'),
    hostRoot: join(profile, 'cordis.yml'),
    hostModules: join(home, 'profiles/node_modules'),
  }
}
