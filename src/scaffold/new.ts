import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { packAsItIs } from '../build/pack.ts'
import { type Change, applyChanges, textChange } from '../home/plan/changes.ts'
import { PACKAGE_NAME } from '../project/plugin.ts'
import { badInput } from '../util/errors.ts'
import { jsonText } from '../util/files.ts'
import { tempFolder } from '../util/temp-folder.ts'
import { packagePath, slugOf } from '../util/paths.ts'
import { VENDORED, filledIn, readTemplate } from './templates.ts'

export type Template = 'tool' | 'mcp-bridge' | 'web-ui' | 'settings' | 'hooks'

/** All templates with browser code share it. */
const CLIENT_TYPES = 'src/client/context.ts'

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
  const common = readTemplate('common')
  const own = readTemplate(template)
  const files = { ...common, ...own }
  files['dsh-dev.yml'] = `${common['dsh-dev.yml']}${own['dsh-dev.yml'] ?? ''}`
  if (own['src/client/index.tsx']) files[CLIENT_TYPES] = readTemplate('web-ui')[CLIENT_TYPES] ?? ''
  files['package.json'] = jsonText(
    merge(...['common', template].map((part) => JSON.parse(readTemplate(part)['package.json'] ?? '{}'))),
  )

  using scratch = tempFolder()
  const changes: Change[] = [
    ...Object.entries(files).flatMap(([path, text]) => textChange(join(dir, path), undefined, filledIn(text, name))),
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
