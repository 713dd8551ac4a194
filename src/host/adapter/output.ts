// A plugin may print and not end its line, so a line of the host's own need not start at the margin.
import { PRESET_PACKAGE } from './traits.ts'

/** The URL that `dsh web` announces, with any token that it carries. */
export function announcedUrl(output: string): string | undefined {
  return /dsh web: (https?:\/\/\S+)\s/.exec(output)?.[1]
}

/** What a host printed, without its own lines about the URL, which has the token in it, or Node's about its debugger. */
export function withoutUrl(output: string): string {
  return output
    .replace(/^(dsh web: (https?:|opening)|Debugger (listening|ending) on|For help, see: https:\/\/nodejs).*\n?/gm, '')
    .replace(/dsh web: (https?:|opening).*/g, '')
}

/** The patches that `--dump-config` says it skipped. */
export function unmatchedRows(output: string): { source: string; problem: string; id: string | undefined }[] {
  return [...output.matchAll(/^dsh: \[(.+)\] patch(?: insert)?: (.+)$/gm)].map(([, source = '', problem = '']) => {
    return {
      source,
      problem: problem.replace(/^entry (".*") not found$/, 'there is no row $1'),
      id: /"(.*?)"/.exec(problem)?.[1],
    }
  })
}

/** The bundles that a host says it has left out. */
export function skippedBundles(output: string): { name: string; reason: string }[] {
  return [...output.matchAll(/dsh: skipping profile bundle "(.+?)": (?:\w*Error: )?(?:dsh: )?(.*)$/gm)].map(
    ([, name = '', reason = '']) => ({ name, reason: reason.replace(/ Running it may cause.*/, '') }),
  )
}

interface LeftOutRow {
  id: string
  packageName: string
  reason: string
}

/** The rows that a host says it has started without, and why. Older hosts do not start then. */
export function leftOutRows(output: string): LeftOutRow[] {
  const [, warning = ''] = /dsh: warning: \d+ \w+ did not activate\n([^]*)/.exec(output) ?? []
  return [...warning.matchAll(/^(\S+) \((\S+)\): (.*(?:\n\s+at .*)*)/gm)].map(
    ([, id = '', packageName = '', reason = '']) => ({ id, packageName, reason }),
  )
}

/** The same for the headless and sdk profiles. They have no presets, so a preset's row has nothing to do in them. */
export function leftOutOfStockProfile(output: string): LeftOutRow[] {
  return leftOutRows(output).filter(({ packageName }) => packageName !== PRESET_PACKAGE)
}

/** Whether a host that has ended did so before its rows were all up. */
export function isBootFailure(output: string): boolean {
  return /plugin tree failed to load|did not activate|^Failed plugins|Missing services|pending \(waiting for/m.test(
    output,
  )
}

/** After this a host unloads its rows, and exits. */
export function hasSaidFatal(output: string): boolean {
  return output.includes('dsh: fatal ')
}

/** The file in which DSH has put a tool's result that is too long for the model. */
export function spillFile(result: string): string | undefined {
  return /Full formatted result stored at: (\/[^\n]*\/dsh-spill-\w{6}\/session-\w+\/[^/\n]+\.txt)\. /.exec(
    result.slice(-4096),
  )?.[1]
}
