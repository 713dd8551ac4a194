import { refuseUnhealthy } from '../../gates/health.ts'
import { join } from 'node:path'
import { syntaxError } from '../../build/bundler.ts'
import { OWN_BUILD } from '../../build/dependencies.ts'
import { entryFiles } from '../../project/entries.ts'
import type { Package } from '../../project/plugin.ts'
import type { Project } from '../../project/project.ts'
import type { LogLine } from '../../host/protocol/probe.ts'
import { withoutStack } from '../../report/location.ts'
import { whyUnsupported } from '../../runtime/contract/proof.ts'
import type { Runtime } from '../../runtime/runtime.ts'
import { failed } from '../../util/errors.ts'
import { interruptible } from '../../util/interrupt.ts'
import { FOR_EVER_MS, TIMED_OUT, within } from '../../util/timeout.ts'
import { ProjectFiles } from './changes.ts'

/** What a plugin forgot to dispose of gets in the way of its next version. */
const LEFT_BEHIND =
  /duplicate|already (registered|been registered|exists|in use|defined)|has been registered|EADDRINUSE/i

/**
 * Puts changed code into a running host. Returns why a new host is needed instead, if one is: an empty text where
 * there is nothing to explain. `logged` gives the errors of nested parts, which the host does not throw.
 */
export async function reloadCode(
  runtime: Runtime,
  project: Project,
  files: ProjectFiles,
  changed: string[] | 'all',
  logged: () => LogLine[],
): Promise<string | undefined> {
  const clientOf = ({ dir, manifest }: Package): string => join(dir, entryFiles(manifest).get('./client') ?? '')
  const isClient = (file: string): boolean =>
    project.local.some((plugin) => file.replace(/\.map$/, '') === clientOf(plugin))
  const isHostCode = changed === 'all' || changed.length === 0 || !changed.every(isClient)
  if (isHostCode) {
    const why = await reloadInHost(runtime, project, files, logged)
    if (why !== undefined) return why
  }
  for (const plugin of project.local.filter(({ manifest }) => entryFiles(manifest).has('./client'))) {
    // The page would only keep its old code. Our own bundler's output is known to parse.
    const syntax = plugin.manifest.scripts?.build === OWN_BUILD ? undefined : await syntaxError(plugin, './client')
    if (syntax) throw failed('RELOAD_FAILED', syntax, 'Correct the source.')
    // Its cards may show what the host code gives.
    await interruptible(runtime.probe.reloadInPages(plugin.name, isHostCode))
  }
  return undefined
}

/** All of the project's plugins together: one may import another's code, or hold on to its service. */
async function reloadInHost(
  runtime: Runtime,
  { local, settings }: Project,
  files: ProjectFiles,
  logged: () => LogLine[],
): Promise<string | undefined> {
  const cause = await whyUnsupported(runtime.host, 'reload')
  if (cause) return `DSH ${runtime.host.version} cannot reload a plugin: ${cause}.`
  const packageNames = local.map(({ name }) => name)
  const dirs = [...files.packages.map(({ dir }) => dir), ...files.namedOutside]
  const result = await interruptible(
    within(settings.inspect ? FOR_EVER_MS : settings.startTimeoutMs, runtime.probe.reload({ packageNames, dirs })),
  )
  if (result === TIMED_OUT) {
    // A plugin that hangs cannot be unloaded, so the next save gets a new host.
    const message = `${packageNames.join(' or ')} hangs: its apply() has not returned after ${settings.startTimeoutMs / 1000} s`
    throw failed('RELOAD_HANGS', message, 'Make it return.')
  }
  // Nested parts start a moment after their row.
  const fault = result.error
    ? undefined
    : await refuseUnhealthy(runtime).then(
        () => undefined,
        (error: unknown) => error,
      )
  const errors = [result.error ?? [], logged().map(({ text }) => text)].flat().map(withoutStack)
  const leftBehind = errors.find((text) => LEFT_BEHIND.test(text))
  if (leftBehind)
    return `The last version may have left something behind: ${leftBehind}. Register it inside ctx.effect(). Starting a new host.`
  if (result.error) throw failed('RELOAD_FAILED', withoutStack(result.error), 'Correct that.')
  if (fault) throw fault
  // As for a bundle with no code of its own in the host, such as one that only names an MCP server.
  return result.isProven ? undefined : ''
}
