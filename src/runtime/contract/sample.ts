import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Plugin, readPlugin } from '../../project/plugin.ts'
import { jsonText, writeText } from '../../util/files.ts'
import { packagePath } from '../../util/paths.ts'
import { yamlText } from '../../util/yaml.ts'

export const SAMPLE = 'dsh-dev-sample'

/** Writes the plugin that the contract is tried with. Its tool `sample` returns `word`. */
export function writeSample(dir: string, word: string, alsoDoes = ''): Plugin {
  const files = {
    'package.json': jsonText({
      name: SAMPLE,
      version: '1.0.0',
      type: 'module',
      main: 'index.js',
      dsh: { bundle: { patch: './cordis.patch.yml' } },
    }),
    'cordis.patch.yml': yamlText([{ insert: [{ id: SAMPLE, name: SAMPLE }] }]),
    'kit.js': readFileSync(packagePath('dist/host/inside/rows/channel.js'), 'utf8').replace(/^\/\/# .*/m, ''),
    // In a file of its own: a reload has to reach what the entry imports.
    'word.js': `export default ${JSON.stringify(word)}`,
    'index.js': `import { defineTool } from '@deepseek-ai/dsh-tools'
import { serveChannel } from './kit.js'
import word from './word.js'
export const inject = ['tools', 'systemPrompt']
export function apply(ctx) {
  ${alsoDoes}
  const output = { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] }
  ctx.tools.register(defineTool({ name: 'sample', description: 'Say a word.', parameters: {}, output, execute: async () => word }))
  ctx.systemPrompt.section({ name: 'sample', order: 150, text: 'There is a sample tool.' })
  ctx.inject(['connection', 'webServer'], (web) => serveChannel(web, '/sample', () => word))
}`,
  }
  for (const [name, text] of Object.entries(files)) writeText(join(dir, name), text)
  return readPlugin(dir)
}
