// A case is a small faulty plugin and its healthy twin, in cases/CODE/NAME. docs/architecture.md says how to add one.
import { cpSync, existsSync, globSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from 'yaml'
import { read, writeFiles } from '../support/machine.ts'

const HERE = import.meta.dirname

export const CASES = globSync('cases/*/*/case.yml', { cwd: HERE })
  .toSorted()
  .map((file) => {
    const folder = dirname(file)
    const code = folder.split('/')[1].toUpperCase().replaceAll('-', '_')
    return { folder, code, status: 'fail', stage: 'host', ...parse(read(HERE, file)) }
  })

/** A check takes ten seconds, so cases that do not hide each other share one. All twins share the run `healthy`. */
export function casesOf(run) {
  return run === 'healthy' ? CASES : CASES.filter((one) => one.run === run)
}

function filesOf(run, ending) {
  const side = run === 'healthy' ? 'healthy' : 'faulty'
  return casesOf(run)
    .map(({ folder }) => `${folder}/${side}${ending}`)
    .filter((file) => existsSync(join(HERE, file)))
}

function pageSource(run) {
  const parts = filesOf(run, '.page.js').map((file) => read(HERE, file))
  return parts.length > 0
    ? ['{\nconst pageParts = []\n', ...parts, read(HERE, 'page-loader.js'), '}\n'].join('')
    : undefined
}

function hostSource(files) {
  return `${files.map((file, index) => `import * as case${index} from './${file}'`).join('\n')}
const cases = [${files.map((_, index) => `case${index}`)}]
export const Config = cases.find((one) => one.Config)?.Config
export const inject = ['tools', 'systemPrompt', ...cases.flatMap((one) => one.inject ?? [])]
export function apply(ctx) {
  for (const one of cases) one.apply(ctx)
}
`
}

function presetRow(id) {
  return { id: `preset-${id}`, name: '@deepseek-ai/dsh-agent-preset', config: { id, plugins: [] } }
}

/** Writes one plugin into `dir` that holds all the cases of a run. */
export function writeCasePlugin(dir, run) {
  const extras = casesOf(run).map((one) => one[run === 'healthy' ? 'healthy' : 'faulty'] ?? {})
  const hostFiles = filesOf(run, '.js')
  const page = pageSource(run)
  for (const file of [...hostFiles, 'text-tool.js', 'value-route.js']) cpSync(join(HERE, file), join(dir, file))
  const rows = extras.flatMap(({ presets = [], rows: others = [] }) => [...presets.map(presetRow), ...others])
  const client = Object.assign({ platform: 'web' }, ...extras.map((one) => one.client))
  return writeFiles(dir, {
    'package.json': {
      name: 'dsh-sample',
      version: '1.0.0',
      type: 'module',
      exports: { '.': './index.js', './package.json': './package.json', ...(page && { './client': './client.js' }) },
      dsh: { bundle: { patch: './cordis.patch.yml' }, ...(page && { client }) },
    },
    'cordis.patch.yml': [
      { insert: [{ id: 'sample', name: 'dsh-sample' }, ...rows] },
      ...extras.flatMap(({ patch = [] }) => patch),
    ],
    'dsh-dev.yml': Object.assign({}, ...extras.map((one) => one.settings)),
    'index.js': hostSource(hostFiles),
    ...(page && { 'client.js': page }),
  })
}

/** The line below a case's "// Fault:" comment. A fault that no line can be given for has "// Harm:". */
export function placeOfFault({ folder, run }) {
  for (const name of ['faulty.js', 'faulty.page.js']) {
    const file = `${folder}/${name}`
    const text = existsSync(join(HERE, file)) ? read(HERE, file) : ''
    if (!text.includes('// Fault:')) continue
    const whole = name === 'faulty.js' ? text : pageSource(run)
    const line = whole.slice(0, whole.indexOf(text) + text.indexOf('// Fault:')).split('\n').length + 1
    return { file: name === 'faulty.js' ? file : 'client.js', line }
  }
  return {}
}
