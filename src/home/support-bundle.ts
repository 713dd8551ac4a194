import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { signInRow } from '../host/adapter/sign-in.ts'
import { beforeAnyRow } from '../host/adapter/early.ts'
import { PROVIDERS_ROW } from '../host/adapter/traits.ts'
import { welcomeSeen } from '../host/adapter/welcome.ts'
import type { Host } from '../host/host.ts'
import { digest, jsonText, readText } from '../util/files.ts'
import { packagePath } from '../util/paths.ts'
import { yamlText } from '../util/yaml.ts'
import { MODELS_ROW, type ProfileDescription } from './description.ts'

export const SUPPORT_BUNDLE = 'dsh-dev-support'
/** Its folder, inside the profile's. */
export const SUPPORT_FOLDER = 'dsh-dev'
export const SUPPORT_FILES = ['link.js', 'door.js', 'models.js', 'cordis.patch.yml', 'package.json'] as const

const MANIFEST = jsonText({
  name: SUPPORT_BUNDLE,
  version: '1.0.0',
  private: true,
  type: 'module',
  dsh: { bundle: { patch: './cordis.patch.yml' } },
})

/**
 * The files of the small bundle that makes linking and provider merging work under any `dsh`, the user's
 * own included. They are copies, so the profile does not depend on where dsh-dev is.
 */
export function supportBundleFiles(
  host: Host,
  description: ProfileDescription,
  linkedDirs: string[],
  isNewHome: boolean,
): Record<(typeof SUPPORT_FILES)[number], string> {
  // No sign-in is added to a user's own dsh.
  const addsSignIn = description.name === 'web' && host.cacheDir !== undefined && !host.traits.hasSignIn
  const welcome =
    isNewHome && description.name === 'web' && host.traits.settingsIn !== 'settings.yaml' ? welcomeSeen(host) : {}
  const moreRows = [...(description.hostRows ?? []), ...Object.entries(welcome).map(([id, config]) => ({ id, config }))]
  const dirs = [...linkedDirs, ...(description.libraries ?? [])]
  const share = `prepareHost(ctx.baseUrl, ${JSON.stringify(dirs)}, ${JSON.stringify(description.variables)})`
  const patch = [
    {
      insert: [
        // This row never loads. It exists to run the code in its `disabled` expression.
        {
          id: 'dsh-dev-link',
          name: `${SUPPORT_BUNDLE}/link.js`,
          disabled: beforeAnyRow(`${SUPPORT_BUNDLE}/link.js`, share, 'disabled'),
        },
        ...(addsSignIn ? [signInRow('dsh-dev-door', `${SUPPORT_BUNDLE}/door.js`)] : []),
        { id: MODELS_ROW, name: `${SUPPORT_BUNDLE}/models.js` },
      ],
    },
    { id: PROVIDERS_ROW, inject: ['dshDevModels'] },
    ...moreRows,
  ]
  return {
    'link.js': withChecksum('//', inHostModule('link.js')),
    'door.js': withChecksum('//', inHostModule('sign-in.js')),
    'models.js': withChecksum('//', inHostModule('models.js')),
    'cordis.patch.yml': withChecksum('#', yamlText(patch)),
    'package.json': MANIFEST,
  }
}

function withChecksum(comment: string, text: string): string {
  return `${comment} Written by dsh-dev install, which replaces it. Checksum ${digest(text)}\n${text}`
}

/** Whether someone has changed a file of the bundle. Those of versions before 0.3 have no checksum to tell by. */
export function isEditedSupportFile(path: string): boolean {
  const text = readText(path)
  if (text === undefined) return false
  if (basename(path) === 'package.json') return text !== MANIFEST
  const [line, checksum] = /^\S+ Written by dsh-dev install.* Checksum (\w+)\n/m.exec(text) ?? []
  return line !== undefined && digest(text.replace(line, '')) !== checksum
}

/** The settings.yaml of a new home, on a host that has that file. */
export function firstSettings(host: Host, description: ProfileDescription): string | undefined {
  return description.name === 'web' && host.traits.settingsIn === 'settings.yaml'
    ? yamlText(welcomeSeen(host))
    : undefined
}

function inHostModule(name: string): string {
  // Removes the source map comment. Its name is not spelt out here, or coverage tools would take it for this file's.
  return readFileSync(packagePath('dist/host/inside/rows', name), 'utf8').replace(/^\/\/# source\w+=.*/m, '')
}
