import { readFileSync } from 'node:fs'
import { PROVIDERS_ROW } from '../host/defaults.ts'
import { jsonText } from '../support/files.ts'
import { packagePath } from '../support/paths.ts'
import { JsExpression, yamlText } from '../support/yaml.ts'
import { MODELS_ROW } from './description.ts'

export const SUPPORT_BUNDLE = 'dsh-dev-support'
/** Its folder, inside the profile's. */
export const SUPPORT_FOLDER = 'dsh-dev'

/**
 * The files of the small bundle that makes linking and provider merging work under any `dsh`, the user's
 * own included. They are copies, so the profile does not depend on where dsh-dev is.
 */
export function supportBundleFiles(linkedDirs: string[]): Record<string, string> {
  const load = `process.getBuiltinModule('module').createRequire(ctx.baseUrl)('${SUPPORT_BUNDLE}/link.js')`
  const patch = [
    {
      insert: [
        // Rows are imported side by side, so a plugin could not be sure to come first. `disabled` is
        // evaluated before the next row's import starts; this row is nothing but that side effect.
        {
          id: 'dsh-dev-link',
          name: `${SUPPORT_BUNDLE}/link.js`,
          disabled: new JsExpression(`(${load}.shareHostPackages(ctx.baseUrl, ${JSON.stringify(linkedDirs)}), true)`),
        },
        { id: MODELS_ROW, name: `${SUPPORT_BUNDLE}/models.js` },
      ],
    },
    { id: PROVIDERS_ROW, inject: ['dshDevModels'] },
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
    'models.js': inHostModule('models.js'),
    'cordis.patch.yml': `# Written by dsh-dev install.\n${yamlText(patch)}`,
    'package.json': jsonText(manifest),
  }
}

function inHostModule(name: string): string {
  return readFileSync(packagePath('dist/in-host', name), 'utf8').replace(/^\/\/# sourceMappingURL=.*/m, '')
}
