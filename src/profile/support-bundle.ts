import { readFileSync } from 'node:fs'
import { doorRow } from '../dsh/adapter/door.ts'
import { beforeAnyRow } from '../dsh/adapter/early.ts'
import { PROVIDERS_ROW } from '../dsh/adapter/traits.ts'
import type { Row } from '../plugin/rows.ts'
import { jsonText } from '../support/files.ts'
import { packagePath } from '../support/paths.ts'
import { yamlText } from '../support/yaml.ts'
import { MODELS_ROW } from './description.ts'

export const SUPPORT_BUNDLE = 'dsh-dev-support'
/** Its folder, inside the profile's. */
export const SUPPORT_FOLDER = 'dsh-dev'

/**
 * The files of the small bundle that makes linking and provider merging work under any `dsh`, the user's
 * own included. They are copies, so the profile does not depend on where dsh-dev is.
 */
export function supportBundleFiles(linkedDirs: string[], moreRows: Row[], hasDoor: boolean): Record<string, string> {
  const share = `shareHostPackages(ctx.baseUrl, ${JSON.stringify(linkedDirs)})`
  const patch = [
    {
      insert: [
        // This row is nothing but that side effect.
        {
          id: 'dsh-dev-link',
          name: `${SUPPORT_BUNDLE}/link.js`,
          disabled: beforeAnyRow(`${SUPPORT_BUNDLE}/link.js`, share, 'disabled'),
        },
        ...(hasDoor ? [doorRow('dsh-dev-door', `${SUPPORT_BUNDLE}/door.js`)] : []),
        { id: MODELS_ROW, name: `${SUPPORT_BUNDLE}/models.js` },
      ],
    },
    { id: PROVIDERS_ROW, inject: ['dshDevModels'] },
    ...moreRows,
  ]
  const manifest = {
    name: SUPPORT_BUNDLE,
    version: '1.0.0',
    private: true,
    type: 'module',
    dsh: { bundle: { patch: './cordis.patch.yml' } },
  }
  return {
    'link.js': inHostModule('link.js'),
    'door.js': inHostModule('door.js'),
    'models.js': inHostModule('models.js'),
    'cordis.patch.yml': `# Written by dsh-dev install.\n${yamlText(patch)}`,
    'package.json': jsonText(manifest),
  }
}

function inHostModule(name: string): string {
  // Spelt out, the comment's name would be taken for this file's own source map, and its coverage lost.
  return readFileSync(packagePath('dist/in-host', name), 'utf8').replace(/^\/\/# source\w+=.*/m, '')
}
