import { changesText, entryLine, entryText, overviewText } from '../../host/api/reference-text.ts'
import { type ApiEntry, apiChanges, apiEntries, lookUp, searchApi } from '../../host/api/reference.ts'
import { successorsOf } from '../../host/api/successors.ts'
import { type Host, findHost } from '../../host/host.ts'
import { chooseHost } from '../../project/host-choice.ts'
import { locate } from '../../project/locate.ts'
import { resolveSettings } from '../../project/settings.ts'
import { DevError, badInput } from '../../util/errors.ts'
import { nearest } from '../../util/nearest.ts'
import { type OutputFlags, printResult } from '../output.ts'

interface Flags extends OutputFlags {
  plugin?: string[]
  hostVersion?: string
  diff?: string
}

const MOST_MATCHES = 40

export default async function (name: string | undefined, flags: Flags): Promise<void> {
  const [dir] = locate(flags.plugin, 'here')
  const host = await findHost(chooseHost({ dir, settings: resolveSettings(dir, flags) }))
  const hostVersion = host.version
  const entries = apiEntries(host)
  const about = (all: ApiEntry[]): ApiEntry[] => (name ? lookUp(all, name) : all)
  if (flags.diff) {
    const since = await findHost({ version: flags.diff })
    const earlier = about(apiEntries(since))
    const later = about(entries)
    if (earlier.length + later.length === 0) throw noSuchName(name ?? '', host, entries)
    const changes = apiChanges(earlier, later)
    const text = changesText(changes, Boolean(name)) || 'Nothing has changed.'
    return printResult(flags, { hostVersion, since: since.version, changes }, [
      `From DSH ${since.version} to ${hostVersion}\n`,
      text,
    ])
  }
  if (!name) {
    const names = entries.map(({ kind, name: one, side }) => ({ kind, name: one, side }))
    return printResult(flags, { hostVersion, entries: names }, [
      `DSH ${hostVersion}\n`,
      overviewText(entries),
      '\nShow one, or search, with "dsh-dev api NAME".',
    ])
  }
  const exact = about(entries)
  if (exact.length > 0) return printResult(flags, { hostVersion, entries: exact }, [exact.map(entryText).join('\n\n')])
  const matches = searchApi(entries, name)
  if (matches.length === 0) throw noSuchName(name, host, entries)
  printResult(flags, { hostVersion, matches }, [
    ...matches.slice(0, MOST_MATCHES).map(entryLine),
    matches.length > MOST_MATCHES && `and ${matches.length - MOST_MATCHES} more: add a word, or use --json`,
  ])
}

function noSuchName(name: string, host: Host, entries: ApiEntry[]): DevError {
  const names = [...new Set(entries.map((entry) => entry.name))]
  const successors = successorsOf(name, names)
  const nextStep =
    successors.length > 0
      ? `Other hosts have it. Here, see ${successors.join(' or ')}.`
      : `Did you mean ${nearest(name, names).join(', ')}?`
  return badInput('NO_SUCH_API', `The catalogue of DSH ${host.version} has nothing like "${name}".`, nextStep)
}
