import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { digest, jsonText, linkTo, writeText } from '../../util/files.ts'
import { makeFolderOnce } from '../../util/lock.ts'
import { cachePath } from '../../util/paths.ts'
import { HOST_SCOPE } from '../acquire/locks.ts'
import { installPackages } from '../acquire/pnpm.ts'
import { hostModules, hostPackages } from '../adapter/survey.ts'
import { readCatalogue } from '../api/catalogue.ts'
import { type Importable, entriesIn, exportedNames } from '../api/modules.ts'
import type { Host } from '../host.ts'
import { declarationsOf, packageDeclarations, supplementText, valuesBesideTypes } from './declarations.ts'

/** These are published with their declarations, apart from any one host. */
const FRAMEWORK = ['cordis', 'cordis-plugin-loader', 'cosmokit', 'schemastery'].map((name) => HOST_SCOPE + name)
/** Raised when what is written here changes. */
const LAYOUT = 'stubs'

/** Links the host's types where a tsconfig's `paths` finds them. Nothing at run time uses the link. */
export async function linkHostTypes(dir: string, host: Host): Promise<string> {
  const types = await hostTypes(host)
  const link = join(dir, 'node_modules/.dsh-host')
  linkTo(types, link)
  return link
}

/** A folder with `SPECIFIER.d.ts` for all that can be imported from the host. */
export async function hostTypes(host: Host): Promise<string> {
  const dir = cachePath('types', digest(LAYOUT, host.surveyDir, supplementText()))
  await makeFolderOnce(dir, async (draft) => {
    writeText(join(draft, 'package.json'), jsonText({ type: 'module' }))
    const files = entriesIn(hostModules(host))
    if (files.some(({ types }) => types)) return pointAt(files, draft, dir)
    await fromCatalogue(host, files, draft)
    const versions = hostPackages(host)
    const framework = join(draft, 'framework')
    await installPackages(
      FRAMEWORK.map((name) => `${name}@<=${versions[name]}`),
      framework,
    )
    pointAt(entriesIn(join(framework, 'node_modules')), draft, dir)
  })
  return dir
}

/** `draft` becomes `dir`, and may itself hold the declarations. */
function pointAt(files: Importable[], draft: string, dir: string): void {
  for (const { specifier, types } of files) {
    if (!types) continue
    const from = JSON.stringify(types.replace(realpathSync(draft), () => dir).replace(/\.d\.([cm]?)ts$/, '.$1js'))
    const hasDefault = /^export (default|\{[^}]*\bdefault\b)/m.test(readFileSync(types, 'utf8'))
    writeStub(draft, specifier, `export * from ${from}\n${hasDefault ? `export { default } from ${from}\n` : ''}`)
  }
}

async function fromCatalogue(host: Host, files: Importable[], draft: string): Promise<void> {
  const exported = await exportedNames(files)
  const catalogue = readCatalogue(host)
  const api = declarationsOf(catalogue) + valuesBesideTypes([...exported.values()].flat(), catalogue)
  writeStub(draft, 'api', api)
  for (const [specifier, names] of exported) {
    const apiPath = `${'../'.repeat(specifier.split('/').length - 1)}api.js`
    writeStub(
      draft,
      specifier,
      packageDeclarations(
        names.filter((name) => name !== '*'),
        api,
        apiPath,
      ),
    )
  }
}

/** Not writeText: there are hundreds, and the folder appears in one step anyway. */
function writeStub(folder: string, specifier: string, text: string): void {
  mkdirSync(dirname(join(folder, specifier)), { recursive: true })
  writeFileSync(join(folder, `${specifier}.d.ts`), text)
}
