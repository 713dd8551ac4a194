import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, read, tempDir, writeFiles } from './machine.ts'

/** An unbuilt copy of examples/hello, in a path with spaces. */
export function copyOfHello(files = {}) {
  const dir = join(tempDir(), 'my plugin')
  cpSync(join(ROOT, 'examples/hello'), dir, {
    recursive: true,
    filter: (path) => !/hello\/(lib|node_modules|reports)$/.test(path),
  })
  return writeFiles(dir, files)
}

/** Source for a tool with one optional argument, `text`. `body` is its result, as an expression. */
export function toolSource(name, body = `'${name} ran'`, description = `The ${name} tool.`) {
  return `ctx.tools.register(defineTool({
    name: '${name}', description: ${JSON.stringify(description)}, parameters: { text: { type: 'string' } },
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    execute: async (args) => ${body},
  }))`
}

/** A plugin in plain JavaScript whose `apply` is `body`. */
export function writePlugin({
  name = 'dsh-sample',
  row = 'sample',
  head = '',
  body = '',
  manifest = {},
  files = {},
} = {}) {
  return writeFiles(join(tempDir(), 'plugin'), {
    'package.json': {
      name,
      version: '1.0.0',
      type: 'module',
      main: 'index.js',
      dsh: { bundle: { patch: './cordis.patch.yml' } },
      ...manifest,
    },
    'cordis.patch.yml': `- insert:\n    - id: ${row}\n      name: '${name}'\n`,
    'index.js': `import { defineTool } from '@deepseek-ai/dsh-tools'\n${head}\nexport const inject = ['tools']\nexport async function apply(ctx, config) {\n${body}\n}\n`,
    ...files,
  })
}

export function pack(dir) {
  const [{ filename }] = JSON.parse(
    execFileSync('npm', ['pack', '--json', '--ignore-scripts'], { cwd: dir, encoding: 'utf8' }),
  )
  return { tarball: join(dir, filename), manifest: JSON.parse(read(dir, 'package.json')) }
}

/** A plugin for `dsh-dev build`, whose tool `say` returns the expression `result`. */
export function writeBuiltPlugin({ head = '', result = "'said'", manifest = {}, files = {} } = {}) {
  const dir = writePlugin({
    head,
    body: toolSource('say', result),
    manifest: { main: 'lib/index.js', scripts: { build: 'dsh-dev build' }, ...manifest },
  })
  mkdirSync(join(dir, 'src'))
  renameSync(join(dir, 'index.js'), join(dir, 'src/index.ts'))
  return writeFiles(dir, files)
}

export function commitAll(cwd) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], { cwd, encoding: 'utf8' })
  git('init', '--quiet')
  git('add', '--all')
  git('commit', '--quiet', '--message=all')
  return () => git('status', '--porcelain')
}
