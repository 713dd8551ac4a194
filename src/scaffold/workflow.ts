import { relative } from 'node:path'
import type { Plugin } from '../project/plugin.ts'
import { type PackageManager, workspaceOf } from '../project/workspace.ts'
import { slugOf } from '../util/paths.ts'
import { WORKFLOW, readTemplate } from './templates.ts'

const INSTALL: Record<PackageManager, string> = {
  npm: 'npm install',
  pnpm: 'npm install --global pnpm && pnpm install',
  yarn: 'npm install --global yarn && yarn install',
  'yarn@berry': 'npm install --global --force corepack && YARN_NODE_LINKER=node-modules yarn install',
  bun: 'npm install --global bun && bun install',
}

export function installCommand(dir: string): string {
  return INSTALL[workspaceOf(dir).manager].replace(/.* && /, '')
}

/** The templates' workflow, for a plugin that has its own types, unit tests and releases. */
export function workflowFor({ dir, name }: Plugin, root: string): string {
  const folder = relative(root, dir)
  const text = (readTemplate('common')[WORKFLOW] ?? '')
    .replace('name: CI', `name: ${JSON.stringify(`dsh-dev ${name}`)}`)
    .replace(/\n {2}# For a tag[^]*/, '')
    .replace(/^ +- run: npm run (typecheck|coverage:ci)\n/gm, '')
    .replaceAll('npm install\n', `${INSTALL[workspaceOf(dir).manager]}\n`)
    .replace('npm run test:e2e:replay --', `npx playwright test --config ${PLAYWRIGHT_CONFIG}`)
  if (!folder) return text
  return text
    .replace('\njobs:', () => `\ndefaults:\n  run:\n    working-directory: ${JSON.stringify(folder)}\n\njobs:`)
    .replace(/(?<=hashFiles\(')/g, () => `${folder.replaceAll("'", "''")}/`)
    .replace(/(?<=(?:sarif_file|path): )reports\S*/g, (path) => JSON.stringify(`${folder}/${path}`))
    .replace('category: dsh-', `category: ${slugOf(name, 40)}-`)
}

/** A separate config, so that it does not pick up the author's tests, and the author's config does not pick up ours. */
export const PLAYWRIGHT_CONFIG = 'playwright.dsh.config.mjs'
