import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { refuseMissedPeers } from '../host/adapter/peers.ts'
import type { Host } from '../host/host.ts'
import { parseRows, refuseRepeatedRows } from '../host/rows.ts'
import { refuseMisreadEnvFile } from '../home/env-file.ts'
import { installedProviders } from '../home/installed.ts'
import type { HomeLayout } from '../home/layout.ts'
import { bundlesOf, parseProfileManifest } from '../home/manifest.ts'
import { settingsOverrides } from '../home/patch/overrides.ts'
import { refuseForeignHome } from '../home/plan/ownership.ts'
import { pluginDirsOf } from '../project/locate.ts'
import { readManifest } from '../project/plugin.ts'
import type { Settings } from '../project/settings.ts'
import { type Finding, examine, hasFailure } from '../report/finding.ts'
import { shellWord } from '../report/terminal.ts'
import { refuseUnmatchedRows } from '../runtime/dump.ts'
import { startShadow } from '../runtime/shadow.ts'
import { failed } from '../util/errors.ts'
import { readText } from '../util/files.ts'
import { parseYaml } from '../util/yaml.ts'

export async function homeFindings(
  layout: HomeLayout,
  host: Host | undefined,
  pluginDir: string,
  settings: Settings,
): Promise<Finding[]> {
  const peers = host ? [await examine('Peer ranges', () => peerRanges(layout, host, pluginDir))] : []
  if (!existsSync(layout.home)) {
    return [
      ...peers,
      { name: 'Home', status: 'warn', detail: `${layout.home} does not exist.`, fix: '"dsh-dev install" makes it.' },
    ]
  }
  const files = [
    await examine('Patch files', () => patchFiles(layout, host)),
    await examine('Credentials', () => credentials(layout)),
    await examine('Settings', () => overrides(layout), 'warn'),
  ]
  if (!host || hasFailure(files))
    return [...peers, ...files, { name: 'Profile', status: 'skipped', detail: 'Mend the above first.' }]
  const boots = await examine('Profile', async () => {
    await using _shadow = await startShadow({ host, home: layout.home, settings })
    return `boots, from ${layout.home}`
  })
  return [...peers, ...files, boots]
}

async function patchFiles(layout: HomeLayout, host: Host | undefined): Promise<string> {
  refuseForeignHome(layout)
  const rows = [layout.patch, layout.homePatch].flatMap((path) => {
    const text = readText(path)
    if (text !== undefined && parseYaml(text, path) === null) {
      throw failed('EMPTY_PATCH', `${path} has no rows, which stops the boot.`, 'Put [] in it.')
    }
    return parseRows(text ?? '', path)
  })
  refuseRepeatedRows(rows)
  if (host) await refuseUnmatchedRows(host, layout.home)
  return `${rows.length} rows, all of which apply`
}

function credentials({ home, credentials: path }: HomeLayout): string {
  refuseMisreadEnvFile(home)
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) return 'none stored'
  if ((stats.mode & 0o077) === 0) return 'only you can read them'
  throw failed('CREDENTIALS_MODE', `Others can read ${path}, which stops the boot.`, `chmod 600 ${shellWord(path)}`)
}

function overrides(layout: HomeLayout): string {
  const lines = settingsOverrides(layout, Object.keys(installedProviders(layout)))
  if (lines.length === 0) return 'override nothing of dsh-dev'
  throw failed('OVERRIDDEN', lines.join('\n'), 'Remove those keys, unless you mean them to win.')
}

function peerRanges(layout: HomeLayout, host: Host, pluginDir: string): string {
  const listed = bundlesOf(parseProfileManifest(readText(layout.manifest) ?? '{}', layout.manifest))
  const dirs = [
    ...pluginDirsOf(pluginDir),
    ...listed.map((name) => join(layout.modules, name)).filter((dir) => existsSync(dir)),
  ]
  for (const dir of dirs) refuseMissedPeers(readManifest(dir), host)
  return `DSH ${host.version} meets those of the plugin and of the home's bundles`
}
