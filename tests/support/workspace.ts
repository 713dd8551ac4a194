import { join } from 'node:path'
import { tempDir, writeFiles } from './machine.ts'
import { toolSource } from './plugins.ts'

const bundle = (name, more) => ({
  name: `dsh-${name}`,
  version: '1.2.0',
  type: 'module',
  main: 'lib/index.js',
  files: ['lib', 'cordis.patch.yml'],
  scripts: { build: 'dsh-dev build', e2e: 'playwright test' },
  dsh: { bundle: { patch: './cordis.patch.yml' } },
  ...more,
})

/** A pnpm workspace: dsh-words provides a service, and the tool `speak` of dsh-speaker uses it. */
export function writeWorkspace(files = {}) {
  return writeFiles(join(tempDir(), 'repo'), {
    'package.json': { name: 'repo', private: true },
    'pnpm-workspace.yaml':
      "packages: [packages/*]\nautoInstallPeers: false\ncatalog:\n  '@deepseek-ai/dsh-tools': '>=0.1.0-rc.8'\n",
    '.gitignore': 'node_modules\nlib\nreports\n.dsh-dev',
    'packages/words/package.json': bundle('words'),
    'packages/words/cordis.patch.yml': '- insert: [{ id: words, name: dsh-words }]',
    'packages/words/dsh-dev.yml': 'config: { words: { mark: "!" } }',
    'packages/words/src/index.ts':
      "export const apply = (ctx, config) => void ctx.provide('words', { next: () => 'alpha' + config.mark })",
    'packages/speaker/package.json': bundle('speaker', {
      dependencies: { 'dsh-words': 'workspace:^' },
      peerDependencies: { '@deepseek-ai/dsh-tools': 'catalog:' },
    }),
    'packages/speaker/cordis.patch.yml': '- insert: [{ id: speaker, name: dsh-speaker }]',
    'packages/speaker/dsh-dev.yml': 'companions: []\ncalls: [{ tool: speak, expect: alpha }]',
    'packages/speaker/src/index.ts': `import { defineTool } from '@deepseek-ai/dsh-tools'
export const inject = ['tools', 'words']
export function apply(ctx) { ${toolSource('speak', "'I say ' + ctx.words.next()")} }`,
    ...files,
  })
}
