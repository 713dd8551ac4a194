import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { verdictOn, warnOf } from '../gates/health.ts'
import ignore from 'ignore'
import { type Change, textChange } from '../home/plan/changes.ts'
import { configPath } from '../project/config-file.ts'
import { type Plugin, readManifest, rowIdsOf } from '../project/plugin.ts'
import { workspaceOf } from '../project/workspace.ts'
import { indent } from '../report/terminal.ts'
import type { Setup } from '../runtime/setup.ts'
import { takeView } from '../runtime/take-view.ts'
import { startThrowaway } from '../runtime/throwaway.ts'
import { isTaken, readText, withoutBom } from '../util/files.ts'
import { PLATFORM_PACKAGE, packagePath, repositoryAround, slugOf } from '../util/paths.ts'
import { withJsonValue, withLine } from './edits.ts'
import { VENDORED, filledIn, readTemplate } from './templates.ts'
import { PLAYWRIGHT_CONFIG, workflowFor } from './workflow.ts'

/** What the running plugin has shown of itself. */
export interface Observed {
  hostVersion: string
  tools: string[]
  sections: string[]
  optionalServices: string[]
}

export interface Step {
  path: string
  what: string
  change: Change
}

/** Plain JavaScript, because the author's tsconfig might include a TypeScript file in their build. */
const TEST = 'tests/dsh/first.e2e.mjs'

export async function observe(setup: Setup): Promise<Observed> {
  await using runtime = await startThrowaway(setup)
  warnOf(await verdictOn(runtime))
  const { raw } = await takeView(runtime, setup.plugin, { inSession: true }, () => startThrowaway(setup))
  const own = (items: { name: string; source: string }[] = []): string[] =>
    items
      .filter(({ source }) => source === `plugin ${setup.plugin.name}` || source.startsWith('MCP'))
      .map(({ name }) => name)
      .toSorted()
  const waiting = (await runtime.probe.inactiveParts(rowIdsOf(setup.plugin))).filter(({ isNested }) => isNested)
  const [main] = raw.presets
  return {
    hostVersion: setup.host.version,
    tools: own(main?.shown),
    sections: own(main?.sections),
    optionalServices: [...new Set(waiting.flatMap(({ missing }) => missing))],
  }
}

/** Only what is not there yet. `tarball` is dsh-dev's, for a plugin that does not depend on it. */
export async function planInit(
  plugin: Plugin,
  observed: () => Promise<Observed>,
  tarball: () => Promise<string>,
): Promise<Step[]> {
  const { dir, manifest, name } = plugin
  const steps: Step[] = []
  const write = async (path: string, what: string, text: () => Promise<string> | string): Promise<void> => {
    if (!isTaken(path))
      steps.push({ path, what, change: { kind: 'text', path, before: undefined, after: await text() } })
  }
  const extend = (path: string, what: string, edit: (text: string) => string): void => {
    const before = readText(path)
    steps.push(...textChange(path, before, edit(before ?? '')).map((change) => ({ path, what, change })))
  }
  const has = (dependency: string): boolean => dependency in { ...manifest.dependencies, ...manifest.devDependencies }

  if (!configPath(dir))
    await write(join(dir, 'dsh-dev.yml'), 'the settings', async () => configText(name, await observed()))
  const tests = `playwright test --config ${PLAYWRIGHT_CONFIG}`
  const scripts = {
    'dsh:dev': 'dsh-dev dev',
    'dsh:check': 'dsh-dev check',
    'dsh:surface': 'dsh-dev surface',
    'test:e2e:replay': `E2E_MODEL=replay ${tests}`,
    'test:e2e:record': `E2E_MODEL=record ${tests}`,
    'corpus:stamp': 'dsh-dev corpus stamp',
  }
  const packages = {
    [PLATFORM_PACKAGE]: `file:${VENDORED}`,
    '@playwright/test': readManifest(packagePath()).peerDependencies?.['@playwright/test'],
  }
  const additions = [
    ...Object.entries(scripts)
      .filter(([script]) => !(script in (manifest.scripts ?? {})))
      .map((entry) => ['scripts', ...entry]),
    ...Object.entries(packages)
      .filter(([dependency]) => !has(dependency))
      .map((entry) => ['devDependencies', ...entry]),
  ]
  extend(join(dir, 'package.json'), `adds ${additions.map(([, key]) => key).join(', ')}`, (text) =>
    additions.reduce((edited, [table = '', key = '', value]) => withJsonValue(edited, [table, key], value), text),
  )
  const vendored = join(dir, VENDORED)
  if (!has(PLATFORM_PACKAGE) && !existsSync(vendored)) {
    steps.push({
      path: vendored,
      what: 'dsh-dev itself, which is on no registry',
      change: { kind: 'copy', path: vendored, from: await tarball() },
    })
    await write(join(dir, 'vendor/.npmignore'), 'keeps that out of your package', () => `${basename(VENDORED)}\n`)
  }
  await write(
    join(dir, PLAYWRIGHT_CONFIG),
    "the browser tests' settings",
    () =>
      "import { dshConfig } from 'dsh-dev-platform/playwright'\n\nexport default { ...dshConfig(), testDir: 'tests/dsh', testMatch: '*.e2e.{mjs,ts}' }\n",
  )
  if (!isTaken(join(dir, dirname(TEST))))
    await write(join(dir, TEST), 'a first test', async () => testText(await observed()))
  const isVendored = !has(PLATFORM_PACKAGE) || existsSync(vendored)
  extend(join(dir, '.gitignore'), `ignores reports/${isVendored ? `, and never ${VENDORED}` : ''}`, (text) =>
    ignoreLines(text, isVendored).reduce(withLine, text),
  )
  const root = repositoryAround(dir) ?? workspaceOf(dir).root
  await write(
    join(root, '.github/workflows', root === dir ? 'dsh-dev.yml' : `dsh-dev-${slugOf(name, 40)}.yml`),
    'the gates, in CI',
    () => workflowFor(plugin, root),
  )
  await write(join(dir, 'AGENTS.md'), 'the loop, for coding agents', () =>
    filledIn(readTemplate('common')['AGENTS.md'] ?? '', name),
  )
  return steps
}

/** Many projects ignore every tarball, here or further up, and a clone cannot install without ours. */
function ignoreLines(text: string, isVendored: boolean): string[] {
  const rules = ignore().add(withoutBom(text))
  return [
    ...(rules.ignores('reports/') ? [] : ['/reports/']),
    ...(isVendored && rules.ignores('vendor/') ? ['!/vendor/', '/vendor/*'] : []),
    ...(isVendored && !rules.test(VENDORED).unignored ? [`!/${VENDORED}`] : []),
  ]
}

function configText(name: string, { hostVersion, optionalServices }: Observed): string {
  const optional =
    optionalServices.length > 0
      ? `\n# Parts of the plugin wait for these, which this host lacks. Take out any that is a mistake.\noptionalServices: ${JSON.stringify(optionalServices)}\n`
      : ''
  return filledIn(readTemplate('common')['dsh-dev.yml'] ?? '', name, hostVersion) + optional
}

function testText({ tools, sections }: Observed): string {
  const lines = [
    '// No tool of yours is run here. To try one, script its call ahead of this reply:',
    `// { calls: [{ tool: ${JSON.stringify(tools[0] ?? 'my_tool')}, args: {} }] }`,
    "dsh.model.script(() => 'Hello.')",
    '',
    "const turn = await dsh.send('Hi.')",
    '',
    "expect(turn).toHaveReplied('Hello.')",
    ...sections.map((section) => `expect(turn).toHavePromptSection(${JSON.stringify(section)})`),
    ...(tools.length === 0
      ? []
      : [
          'const offered = dsh.model.requests.flatMap(({ tools = [] }) => tools.map((tool) => tool.function.name))',
          `expect(offered).toEqual(expect.arrayContaining(${JSON.stringify(tools)}))`,
        ]),
  ]
  return `import { expect, test } from 'dsh-dev-platform/playwright'\n\ntest('a turn ends well, and the model is given what the plugin adds', async ({ dsh }) => {\n${indent(lines.join('\n'))}\n})\n`
}
