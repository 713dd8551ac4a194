import { readFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { verdictOn, warnOf } from '../health.ts'
import { filesBelow, namedFiles } from '../../build/inputs.ts'
import { type Tape, readTape, tapePaths } from '../../model/tape/file.ts'
import { STAMP_FILE, TAPE_FOLDER, tapeFolder } from '../../model/tape/folder.ts'
import { entryFiles } from '../../project/entries.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Project } from '../../project/project.ts'
import { asPreciseAs } from '../../util/secrets.ts'
import { differenceText, differences } from '../../report/difference.ts'
import { requireFeature } from '../../runtime/contract/proof.ts'
import type { Setup } from '../../runtime/setup.ts'
import { takeView } from '../../runtime/take-view.ts'
import { startThrowaway } from '../../runtime/throwaway.ts'
import { canonical, canonicalJson } from '../../util/canonical.ts'
import { digest, jsonText, readText, remove, writeText } from '../../util/files.ts'
import { readStored } from '../../util/validate.ts'
import { driftBetween, driftText, withoutEcho } from '../../view/drift.ts'
import { viewIn, viewSchema } from '../../view/view.ts'
import * as z from '../../vendor/zod.ts'

const table = z.record(z.string(), z.unknown())
const corpusSchema = z.strictObject({
  hostVersion: z.string(),
  limits: table,
  compaction: table,
  commands: table,
  defaultPreset: z.string().optional(),
  view: viewSchema,
})
const stampSchema = z.strictObject({
  version: z.literal([1, 2]),
  build: z.string() /** The checksums of the tapes that replayed green. Format 1 has none. */,
  tapes: z.array(z.string()).optional(),
  corpus: corpusSchema,
})

/** All that the model reads, and all that decides when its history is compacted. */
export type Corpus = z.infer<typeof corpusSchema>
export type Stamp = z.infer<typeof stampSchema>

export async function takeCorpus(setup: Setup): Promise<Corpus> {
  const { host, settings, plugin } = setup
  await requireFeature(host, 'prompt')
  await using runtime = await startThrowaway(setup)
  warnOf(await verdictOn(runtime))
  const { view, raw } = await takeView(runtime, plugin, { inSession: true }, () => startThrowaway(setup))
  const commands = raw.presets.flatMap((preset) =>
    preset.commands.map(({ name, description }) => [`${preset.id}/${name}`, description]),
  )
  const { contextWindow, maxTokens } = settings.model
  return canonical({
    hostVersion: host.version,
    limits: { contextWindow, maxTokens },
    compaction: raw.compaction,
    commands: Object.fromEntries(commands),
    defaultPreset: raw.presets[0]?.id,
    view,
  })
}

/** The part that sessions in those presets read. No model reads a slash command. */
export function corpusIn(corpus: Corpus, presets: string[]): Corpus {
  const others = Object.keys(corpus.view.prompts).filter((id) => !presets.includes(id))
  const compaction = Object.entries(corpus.compaction).filter(([key]) => !others.includes(key.split('/')[0] ?? ''))
  return { ...corpus, commands: {}, compaction: Object.fromEntries(compaction), view: viewIn(corpus.view, presets) }
}

export function corpusDigest(corpus: Corpus): string {
  return digest(canonicalJson(corpus))
}

/** Without what `earlier` was written too early to hold. */
function asFullAs(earlier: Corpus | undefined, corpus: Corpus): Corpus {
  if (earlier?.view.skills) return corpus
  return { ...corpus, defaultPreset: undefined, view: { ...corpus.view, skills: undefined } }
}

/** The presets that a tape has read. One of format 1 does not say, but its tools do. */
function presetsOf({ presets, exchanges }: Tape, { view }: Corpus): string[] {
  const all = Object.keys(view.prompts)
  const toolsOf = (id: string): string =>
    view.tools
      .filter(({ shownIn }) => shownIn.includes(id))
      .map(({ name }) => name)
      .toSorted()
      .join()
  const sent = exchanges.flatMap(
    ({ request }) =>
      request.tools
        ?.map((tool) => tool.function.name)
        .toSorted()
        .join() ?? [],
  )
  return (
    presets ??
    (sent.every((names) => all.some((id) => toolsOf(id) === names))
      ? all.filter((id) => sent.includes(toolsOf(id)))
      : all)
  )
}

/** Whether a tape was recorded when the model read something else, and what differs if the stamp can show it. */
export function staleness(
  tape: Tape & { checksum: string },
  now: Corpus,
  stamp: Stamp | undefined,
): { diff: string } | undefined {
  const stamped = stamp?.corpus
  const isOnTape = (corpus: Corpus): boolean => {
    const digested = tape.presets ? corpusIn(corpus, tape.presets) : asFullAs(undefined, corpus)
    return [digested, asPreciseAs({}, digested)].some((candidate) => corpusDigest(candidate) === tape.corpus)
  }
  if (tape.corpus === undefined || isOnTape(now)) return undefined
  const diff = stamped ? corpusDiff(stamped, now, presetsOf(tape, stamped)) : ''
  // A tape of format 1 has a digest of everything. Only the stamp can tell what part of that it read.
  const isVouchedFor = stamped && !tape.presets && (isOnTape(stamped) || stamp.tapes?.includes(tape.checksum))
  return isVouchedFor && !diff ? undefined : { diff }
}

/** What has changed for sessions in those presets, or nothing. */
function corpusDiff(stamped: Corpus, now: Corpus, presets: string[]): string {
  const { view: before, ...was } = corpusIn(stamped, presets)
  const { view: after, ...is } = corpusIn(asPreciseAs(stamped, asFullAs(stamped, now)), presets)
  return [...differences(was, is).map(differenceText), driftText(withoutEcho(driftBetween(before, after)))]
    .filter(Boolean)
    .join('\n')
}

/** The code that the plugin ships. Source maps are left out: they change with a comment. */
export function buildDigest({ local }: Project): string {
  const code = local.flatMap(({ dir, manifest }) => {
    const folders = [...entryFiles(manifest).values()].map((entry) =>
      join(dir, dirname(entry) === '.' ? entry : dirname(entry)),
    )
    const files = folders.flatMap((folder) => filesBelow(folder, (path) => path.endsWith('/node_modules/')))
    const unbuilt = manifest.scripts?.build ? [] : namedFiles({ dir, manifest })
    return [...new Set([...files.filter((file) => /\.[cm]?js$/.test(file)), ...unbuilt])].toSorted()
  })
  return digest(...code.map((file) => readFileSync(file, 'utf8').replaceAll('\r\n', '\n')))
}

export function stampPath({ plugin, host }: Setup): string {
  return join(tapeFolder(plugin.dir, host), STAMP_FILE)
}

export function readStamp(setup: Setup): Stamp | undefined {
  const path = stampPath(setup)
  return readStored(stampSchema, path, 'Restore it from version control, or delete it, replay and stamp again.', 2)
}

export function writeStamp(setup: Setup, corpus: Corpus, tapes: TapeState[]): void {
  writeText(
    stampPath(setup),
    jsonText({
      version: 2,
      build: buildDigest(setup),
      tapes: tapes.map(({ checksum }) => checksum),
      corpus,
    } satisfies Stamp),
  )
}

export interface TapeState {
  name: string
  checksum: string
  /** Set if it was recorded when the model read something else. */
  stale: { diff: string } | undefined
  /** It has replayed green against this corpus and this build. */
  isGreen: boolean
}

/** The tapes that tests recorded. One made with the proxy alone has no corpus, and is not judged here. */
export function tapeStates(setup: Setup, corpus: Corpus): TapeState[] {
  const { plugin, host } = setup
  const now = corpusDigest(corpus)
  const stamped = readStamp(setup)
  return tapePaths(tapeFolder(plugin.dir, host)).flatMap((path) => {
    const tape = readTape(path)
    const isGreen = readText(receiptPath(plugin, path)) === receipt(setup, tape.checksum, now)
    return tape.corpus === undefined
      ? []
      : [{ name: basename(path), checksum: tape.checksum, stale: staleness(tape, corpus, stamped), isGreen }]
  })
}

function receiptPath(plugin: Plugin, tapePath: string): string {
  return join(
    plugin.dir,
    'reports/green-replays',
    relative(join(plugin.dir, TAPE_FOLDER), tapePath).replace(/\.yml$/, ''),
  )
}

function receipt(project: Project, checksum: string, corpus: string): string {
  return digest(checksum, corpus, buildDigest(project))
}

/** Notes the outcome of a tape's replay, for `corpus stamp`. */
export function noteReplay(
  project: Project,
  tapePath: string,
  green: { checksum: string; corpus: Corpus } | undefined,
): void {
  const { plugin } = project
  if (green) writeText(receiptPath(plugin, tapePath), receipt(project, green.checksum, corpusDigest(green.corpus)))
  else remove(receiptPath(plugin, tapePath))
}
