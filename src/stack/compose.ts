import { chmodSync, chownSync, existsSync, mkdirSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { Project } from '../project/project.ts'
import { workspaceOf } from '../project/workspace.ts'
import { progress } from '../report/terminal.ts'
import { ProjectFiles } from '../dev/server/changes.ts'
import { jsonText, writeText } from '../util/files.ts'
import { tempFolder } from '../util/temp-folder.ts'
import { choosePort } from '../util/http.ts'
import { isInside, packagePath } from '../util/paths.ts'
import { type RunResult, run } from '../util/process.ts'
import { variable } from '../util/variables.ts'
import { LAYOUT_VARIABLE, type Layout, mountOf } from './layout.ts'
import { MODEL_SERVICE, TEST_SERVICE, WEB_SERVICE } from './services.ts'
import { type Stack, ownServices, sharedName } from './stack.ts'
import { weightsFolder } from './weights.ts'

/** The command line and environment with which Compose runs on one plugin's stack. */
export interface ComposeContext extends Disposable {
  /** The command up to Compose's verb. With `model`, for the project of the shared model server. */
  command(part?: 'model'): string[]
  env: NodeJS.ProcessEnv
}

const OVERRIDES = ['compose.override.yml', 'compose.override.yaml']
const OWN_COMPOSE_FILE = ['compose.yml', 'compose.yaml', 'docker-compose.yml', 'docker-compose.yaml']
const PROXIES = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY'].flatMap((name) => [name, name.toLowerCase()])

/** `variables` come from the choice of model server. */
export async function prepareCompose(
  stack: Stack & { pluginDir: string },
  project: Project | undefined,
  variables: Record<string, string>,
): Promise<ComposeContext> {
  const { pluginDir } = stack
  const workspace = variable('WORKSPACE_DIR') && provideWorkspace(resolve(variable('WORKSPACE_DIR') ?? ''))
  const info = await stack.engine.api.info()
  const isRootless = JSON.stringify(info.SecurityOptions).includes('rootless')
  const layout = project && layoutOf(project)
  const mounts = (isReadOnly: boolean): object[] =>
    layout?.folders.map((source) => ({
      type: 'bind',
      source: source.replaceAll('$', '$$$$'),
      target: mountOf(source).replaceAll('$', '$$$$'),
      read_only: isReadOnly,
    })) ?? []
  // Names only: Compose takes the values from its environment.
  const environment = Object.fromEntries(
    [...(project?.settings.env ?? []), LAYOUT_VARIABLE].map((name) => [name, null]),
  )
  const group = workspace ? { group_add: [isRootless ? 0 : statSync(workspace).gid] } : {}
  const services = {
    [WEB_SERVICE]: { environment, volumes: mounts(true), ...group },
    [TEST_SERVICE]: { environment, volumes: mounts(false) },
  }
  const scratch = tempFolder()
  const pluginOverride = join(scratch.path, 'plugin.json')
  const withoutModel = join(scratch.path, 'without-model.json')
  const withoutData = join(scratch.path, 'without-data.yml')
  writeText(pluginOverride, jsonText({ services }))
  // Without this, "compose up" would start a second model server in this plugin's project.
  writeText(withoutModel, jsonText({ services: { [MODEL_SERVICE]: { profiles: ['model'] } } }))
  // Older Compose also makes the volumes of services that it does not start. The model's project would then look like a
  // stack.
  const bare = '{ volumes: !reset [], networks: !reset [] }'
  writeText(withoutData, `services:\n  ${WEB_SERVICE}: ${bare}\n  ${TEST_SERVICE}: ${bare}\n`)
  return {
    command(part) {
      const files = [
        packagePath('compose.yml'),
        pluginOverride,
        ...usersOverrides(pluginDir),
        part ? withoutData : withoutModel,
      ]
      return [
        'docker',
        'compose',
        '--project-name',
        part ? sharedName() : stack.project,
        ...files.flatMap((file) => ['--file', file]),
      ]
    },
    env: {
      ...process.env,
      ...proxiesForContainers(info.OperatingSystem === 'Docker Desktop'),
      COMPOSE_IGNORE_ORPHANS: '1',
      // The files need Compose to set it, and 2.26 does not if it is there already, even empty.
      COMPOSE_PROJECT_NAME: undefined,
      LLM_MODEL: project?.settings.model.name ?? variable('LLM_MODEL'),
      SYSTEMONE_MODEL: project?.settings.model.systemone ?? variable('SYSTEMONE_MODEL'),
      ...variables,
      DSH_DEV_INSPECT: project?.settings.inspect && (project.settings.inspect.waits ? 'brk' : '1'),
      PLUGIN_DIR: pluginDir,
      // Compose would take a relative path as relative to its own file.
      WORKSPACE_DIR: workspace,
      MODEL_DIR: weightsFolder(),
      DSH_PORT: String(await webPort(stack, project?.settings.port)),
      [LAYOUT_VARIABLE]: layout && JSON.stringify(layout),
    },
    [Symbol.dispose]: scratch[Symbol.dispose],
  }
}

export function runCompose(compose: ComposeContext, args: string[], part?: 'model'): Promise<RunResult> {
  // The first pull is 10 GB.
  return run([...compose.command(part), '--ansi', 'never', '--progress', 'plain', ...args], {
    env: compose.env,
    onOutput: showSteps(),
    timeoutMs: 4 * 3600_000,
  })
}

/**
 * Compose finds override files by itself only when it is given no --file. If the plugin has a Compose file of its own,
 * an override file beside it belongs to that.
 */
function usersOverrides(pluginDir: string): string[] {
  const hasOwnComposeFile = OWN_COMPOSE_FILE.some((name) => existsSync(join(pluginDir, name)))
  const dirs = [packagePath(), packagePath('dev/install'), ...(hasOwnComposeFile ? [] : [pluginDir])]
  return dirs.flatMap((dir) => OVERRIDES.map((name) => join(dir, name))).filter((path) => existsSync(path))
}

/** The folders to mount. Undefined for a project that is one folder. */
function layoutOf(project: Project): Layout | undefined {
  const files = new ProjectFiles(project)
  const roots = [project.dir, ...files.packages.map(({ dir }) => workspaceOf(dir).root)]
  // A file in a folder above the plugin is mounted alone, since that folder may hold all of the user's work.
  const loose = files.namedOutside.map((file) =>
    roots.some((root) => isInside(dirname(file), root)) ? file : dirname(file),
  )
  const all = [...new Set([...roots, ...loose])]
  const folders = all.filter((path) => !all.some((other) => other !== path && isInside(other, path)))
  const isOneFolder = folders.join() === project.dir && project.options.plugin.length === 1
  return isOneFolder ? undefined : { folders, plugins: project.options.plugin }
}

function provideWorkspace(path: string): string {
  if (mkdirSync(path, { recursive: true }) === undefined) return path
  // The container's user gets the folder's group.
  if (process.getuid?.() === 0) chownSync(path, 1000, 1000)
  chmodSync(path, 0o2775)
  return path
}

/** In a container, a proxy on loopback would be the container itself. Only Docker Desktop has a way to the real one. */
function proxiesForContainers(reachesLoopback: boolean): NodeJS.ProcessEnv {
  const onLoopback = /(?<=^|\/\/|@)(localhost|127\.[\d.]+|\[::1\])(?=[:/]|$)/
  const local = PROXIES.filter((name) => onLoopback.test(variable(name) ?? ''))
  if (local.length > 0 && !reachesLoopback)
    progress(`${local.join(', ')} is on loopback, which containers cannot reach, so they get no proxy.`)
  return Object.fromEntries(
    local.map((name) => [
      name,
      reachesLoopback ? variable(name)?.replace(onLoopback, 'host.docker.internal') : undefined,
    ]),
  )
}

/** The port asked for; else the one that the stack has; else the first free one from 3080. */
async function webPort(stack: Stack, chosen: number | undefined): Promise<number> {
  if (chosen) return chosen
  const web = (await ownServices(stack)).find((service) => service.name === WEB_SERVICE)
  if (web?.port && web.state !== 'stopped') return web.port
  const published = (await stack.engine.api.listContainers()).flatMap((container) =>
    container.Ports.map((port) => port.PublicPort),
  )
  return choosePort(undefined, published)
}

/** Picks build steps and finished layers out of Compose's output, each once. */
export function showSteps(): (text: string) => void {
  const shown = new Set<string>()
  return (text) => {
    for (const [, step, pull] of text.matchAll(
      /^#\d+ (\[[\w -]+ \d+\/\d+\] .{1,60})|^ *(.* (?:Pulling|Pull complete|Pulled))(?: 0B)? *$/gm,
    )) {
      const line = step ?? pull ?? ''
      if (!shown.has(line)) progress(`  ${line}`)
      shown.add(line)
    }
  }
}
