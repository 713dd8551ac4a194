import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { packAsItIs } from '../build/pack.ts'
import { type Change, applyChanges, textChange } from '../home/changes.ts'
import { PACKAGE_NAME } from '../project/plugin.ts'
import { badInput } from '../util/errors.ts'
import { jsonText, tempFolder } from '../util/files.ts'
import { packagePath, slugOf } from '../util/paths.ts'

export type Template = 'tool' | 'mcp-bridge' | 'web-ui'

/** What the templates call themselves. */
const PLACEHOLDER = 'my-plugin'
const VENDORED = 'vendor/dsh-dev-platform.tgz'

export interface NewPlugin {
  name: string
  files: string[]
}

export async function createPlugin(dir: string, template: Template): Promise<NewPlugin> {
  refuseUsedFolder(dir)
  const slug = slugOf(slugOf(basename(dir), Infinity).replace(/^dsh-/, ''), 24)
  // The prefix keeps the row's id clear of the host's own rows, such as "web" and "tools".
  const name = `dsh-${slug}`
  if (!slug || !PACKAGE_NAME.test(name)) {
    throw badInput(
      'BAD_NAME',
      `No package name can be made of "${basename(dir)}".`,
      'Use a folder name with Latin letters or digits in it.',
    )
  }
  const files = { ...readTemplate('common'), ...readTemplate(template) }
  files['package.json'] = jsonText(
    merge(...['common', template].map((part) => JSON.parse(readTemplate(part)['package.json'] ?? '{}'))),
  )

  using scratch = tempFolder()
  const changes: Change[] = [
    ...Object.entries(files).flatMap(([path, text]) =>
      textChange(join(dir, path), undefined, text.replaceAll(PLACEHOLDER, slug)),
    ),
    // dsh-dev is on no registry, so the plugin carries a copy: a clone of it then works on any machine.
    { kind: 'copy', from: await packAsItIs(packagePath(), scratch.path), path: join(dir, VENDORED) },
  ]
  await applyChanges(changes)
  return { name, files: changes.map((change) => relative(dir, change.path)).toSorted() }
}

function refuseUsedFolder(dir: string): void {
  if (!existsSync(dir)) return
  // A repository that was just made or cloned is empty enough.
  if (statSync(dir).isDirectory() && readdirSync(dir).every((name) => name === '.git' || name === '.DS_Store')) return
  throw badInput('NOT_EMPTY', `${dir} is not an empty folder.`, 'Choose a new one.')
}

/** npm leaves some dot files out of a package, so templates spell the dot as an underscore. */
function readTemplate(name: string): Record<string, string> {
  const root = packagePath('templates', name)
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  return Object.fromEntries(
    files.map(({ parentPath, name: file }) => [
      relative(root, join(parentPath, file)).replace(/^_/, '.'),
      readFileSync(join(parentPath, file), 'utf8'),
    ]),
  )
}

function merge(...parts: Record<string, unknown>[]): Record<string, unknown> {
  const merged: Record<string, unknown> = {}
  for (const [key, value] of parts.flatMap((part) => Object.entries(part))) {
    const isTable = typeof value === 'object' && !Array.isArray(value)
    merged[key] = isTable
      ? merge((merged[key] ?? {}) as Record<string, unknown>, value as Record<string, unknown>)
      : value
  }
  return merged
}
