// Imitations of the hosts after 0.2.1, which cannot be installed everywhere: the real 0.2.1, on the real Cordis 4.2,
// with each change that touches dsh-dev made by hand. A change is named after its guide in DSH's docs/upgrade-guide.
import { execFileSync } from 'node:child_process'
import { cpSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { transformSync } from 'esbuild'

const BASE = '0.2.1-rc.2'

/** As published. They bring the changes to fibers, listeners and the loader, some of which have no guide. */
export const NEW_CORDIS = [
  '@deepseek-ai/cordis@4.2.1',
  '@deepseek-ai/cordis-plugin-loader@1.2.1',
  '@deepseek-ai/cosmokit@1.10.1',
  '@deepseek-ai/schemastery@3.20.1',
]

const BATCHES = `
const executeOne = ToolRuntime.prototype.execute
ToolRuntime.prototype.checkGuards = () => undefined
ToolRuntime.prototype.execute = async function ({ calls, agent, signal, toolSet }) {
  const results = []
  for (const { id: callId, name, arguments: json } of calls) {
    // Here glob stands for a tool with a condition, which is unknown without a set.
    const known = name === 'glob' && this.resolve && !toolSet ? 'conditional-glob' : name
    results.push({ callId, result: await executeOne.call(this, { callId, name: known, arguments: JSON.parse(json), agent, signal }) })
  }
  return { results, additionalContexts: [], concluded: false }
}`

const TOOL_SETS = `
ToolRuntime.prototype.resolve = async ({ agent, modelSelection }) => ({ of: [agent.id, modelSelection.provider], dispose() {} })`

const REGISTRY_ROOTS = `
delete ToolRuntime.prototype.resolve
delete ToolRuntime.prototype.schemas
ToolRuntime.prototype.getAll = function (scope) {
  return [...this.view(scope).visible.values()].filter(({ name }) => this.modeFor(scope) === 'native' || name === 'run_code')
}
Object.defineProperty(ToolRuntime.prototype, 'registrations', { get() {
  return { getAll: (scope) => [...this.view(scope).visible.values()].filter(({ name }) => name !== 'run_code') }
} })`

const ADMIT_NEEDS_INJECT = `admit() { throw new Error('cannot get property "connection.authentication" without inject') }
ownAdmit(request) {`

const PASSES_THE_PEER = `const { peer, rejection } = this.ctx.get('connection').ownAdmit(req)
// The real host's own routes say which of them need no sign-in.
if (!peer && !/^\\/(plugins|connect)/.test(route.path)) return void res.writeHead(rejection).end()
await route.handler(req, res, peer)`

const ROOT = '[Symbol.for("cordis.root")]'

function changesOf022({ replace, append }) {
  // What 0.2.1's own packages need to run on the new Cordis.
  replace('dsh-agent-preset-registry/lib/index.js', 'impl.fiber', 'impl.ctx.fiber')
  replace('dsh-agent-preset-registry/lib/index.js', 'write() {}', 'commit() {}')
  replace('dsh-app-boot/lib/index.js', /\((_?config), _\w*, next\)/g, '($1, next)')
  replace('dsh-app-boot/lib/index.js', '\twrite() {', '\tcommit() {')
  replace('dsh-settings/lib/index.js', 'entry.fiber.config', 'entry.fiber.effectiveConfig')
  replace(
    'dsh-config-editor/lib/index.js',
    /const resolved = fiber\.ctx\.waterfall.*\n.*/,
    'fiber.resolveConfig(next);',
  )
  replace('cordis/lib/index.js', 'this[symbols.root] = self;', '$& this.root = self;')

  // node-24
  replace('dsh/package.json', /^\{/, '{ "engines": { "node": ">=24.9.0" },')
  // tool-executor-plugins and conditional-tools
  append('dsh-tools/lib/index.js', BATCHES + TOOL_SETS)
  // runtime-context-reminders
  const reminder =
    '`<system-reminder>\\nThe following information describes your current session:\\n\\n${body}\\n</system-reminder>`'
  replace('dsh-system-prompt/lib/index.js', /`Current runtime context\. .*`/, () => reminder)
}

function changesOf023({ replace, append, write, move, minify, filesWith }) {
  // node-24-22-3
  replace('dsh/package.json', '>=24.9.0', '^24.22.3 || >=26.13.1')
  // cordis-root-and-intercept-metadata
  replace('cordis/lib/index.js', ' this.root = self;', '')
  const readsRoot = /([cC]tx|ownerContext)\.root\b/g
  for (const file of filesWith(readsRoot, 'dsh*/lib/index.js')) replace(file, readsRoot, `$1${ROOT}`)
  // connection-page-peer
  for (const file of filesWith(/requestRejection/, 'dsh*/lib/index.js'))
    replace(file, 'requestRejection', 'ownRejection')
  replace('dsh-client-connection/lib/index.js', /\.admit\(/g, '.ownAdmit(')
  replace('dsh-client-connection/lib/index.js', '\tadmit(request) {', ADMIT_NEEDS_INJECT)
  replace('dsh-host-webserver/lib/index.js', 'await route.handler(req, res);', PASSES_THE_PEER)
  // With no guide: the page's code is minified.
  for (const name of ['dsh-client-ui-settings-models', 'dsh-cordis-client-runner']) minify(`${name}/lib/client.js`)
  // tool-registry-roots
  append('dsh-tools/lib/index.js', REGISTRY_ROOTS)
  replace(
    'dsh-tools/lib/index.js',
    'if (mode === "native") return "";',
    'if (!context.toolStep || mode === "native") return "";',
  )
  replace(
    'dsh-agent-loop/lib/index.js',
    'assemble(assembleContextFor(this, signal))',
    'assemble({ ...assembleContextFor(this, signal), toolStep: {} })',
  )
  write(
    'dsh-tools/lib/pipeline.js',
    'export const ToolStep = { capture: (tools, agent) => ({ declarations: tools.getAll(agent) }) }',
  )
  replace('dsh-tools/package.json', '"./types": {', '"./pipeline": "./lib/pipeline.js", $&')
  // time-context-reminder
  replace(
    'dsh-time-context/lib/index.js',
    /return (`Time sampled .*`);/,
    'return "<system-reminder>\\n" + $1 + "\\n</system-reminder>";',
  )
  // cordis-inspect-providers-host-runner
  move('dsh-tool-cordis/lib/types/api-catalog.js', 'dsh-cordis-host-runner/lib/types/api-catalog.js')
}

export const IMITATIONS = {
  '0.2.2-rc.5': [changesOf022],
  '0.2.3-alpha.4': [changesOf022, changesOf023],
}

/** Makes that version in the empty folder `dir`, from the host in `base` and the packages of NEW_CORDIS in `cordis`. */
export function imitate(version, dir, base, cordis) {
  // Hard links, so each file that changes is written anew.
  execFileSync('cp', ['-al', join(base, 'node_modules'), dir])
  const scope = join(dir, 'node_modules/@deepseek-ai')
  for (const name of NEW_CORDIS.map((spec) => /\/(.*)@/.exec(spec)[1])) {
    rmSync(join(scope, name), { recursive: true })
    cpSync(join(cordis, 'node_modules/@deepseek-ai', name), join(scope, name), { recursive: true })
  }
  const read = (file) => readFileSync(join(scope, file), 'utf8')
  const write = (file, text) => {
    rmSync(join(scope, file), { force: true })
    writeFileSync(join(scope, file), text)
  }
  const edits = {
    write,
    append: (file, text) => write(file, read(file) + text),
    replace(file, from, to) {
      const text = read(file)
      const changed = from instanceof RegExp ? text.replace(from, to) : text.replaceAll(from, to)
      if (changed === text) throw new Error(`${file} does not hold ${from}`)
      write(file, changed)
    },
    move(from, to) {
      write(to, read(from))
      write(from, `export * from '../../../${to}'`)
    },
    minify: (file) => write(file, transformSync(read(file), { minifyWhitespace: true }).code),
    filesWith: (pattern, files) => globSync(files, { cwd: scope }).filter((file) => read(file).search(pattern) >= 0),
  }
  for (const file of edits.filesWith(/0\.2\.1-rc\.2/, 'dsh*/package.json')) edits.replace(file, BASE, version)
  for (const changes of IMITATIONS[version]) changes(edits)
}
