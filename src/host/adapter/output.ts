/** The URL that `dsh web` announces, with any token that it carries. */
export function announcedUrl(output: string): string | undefined {
  return /^dsh web: (https?:\/\/\S+)\s/m.exec(output)?.[1]
}

/** What a host printed, without its own lines about the URL, which has the token in it, or Node's about its debugger. */
export function withoutUrl(output: string): string {
  return output.replace(
    /^(dsh web: (https?:|opening)|Debugger (listening|ending) on|For help, see: https:\/\/nodejs).*\n?/gm,
    '',
  )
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
  return [...output.matchAll(/^dsh: skipping profile bundle "(.+?)": (?:\w*Error: )?(?:dsh: )?(.*)$/gm)].map(
    ([, name = '', reason = '']) => ({ name, reason: reason.replace(/ Running it may cause.*/, '') }),
  )
}

/** The rows that a host says it has started without, and why. Older hosts do not start then. */
export function leftOutRows(output: string): { id: string; packageName: string; reason: string }[] {
  const [, warning = ''] = /^dsh: warning: \d+ \w+ did not activate\n([^]*)/m.exec(output) ?? []
  return [...warning.matchAll(/^(\S+) \((\S+)\): (.*(?:\n\s+at .*)*)/gm)].map(
    ([, id = '', packageName = '', reason = '']) => ({ id, packageName, reason }),
  )
}

/** Whether a host that has ended did so before its rows were all up. */
export function isBootFailure(output: string): boolean {
  return /plugin tree failed to load|did not activate|^Failed plugins|Missing services|pending \(waiting for/m.test(
    output,
  )
}

/** After this a host unloads its rows, and exits. */
export function hasSaidFatal(output: string): boolean {
  return /^dsh: fatal /m.test(output)
}

/** The file in which DSH has put a tool's result that is too long for the model. */
export function spillFile(result: string): string | undefined {
  return /Full formatted result stored at: (\/[^\n]*\/dsh-spill-\w{6}\/session-\w+\/[^/\n]+\.txt)\. /.exec(
    result.slice(-4096),
  )?.[1]
}
