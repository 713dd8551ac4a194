import { readFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { verdictOn, warnOf } from '../health.ts'
import { filesBelow, namedFiles } from '../../build/inputs.ts'
import { type LoadedTape, readTape, tapePaths } from '../../model/tape/file.ts'
import { STAMP_FILE, TAPE_FOLDER, tapeFolder } from '../../model/tape/folder.ts'
import { entryFiles } from '../../project/entries.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Project } from '../../project/project.ts'
import { hasFingerprints, stripFingerprints } from '../../util/secrets.ts'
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

const STAMP_FORMAT = 2

const stampSchema = z.strictObject({
  version: z.literal([1, STAMP_FORMAT]),
  build: z.string(),
  tapes: z.array(z.string()).optional(),
  corpus: corpusSchema,
})

/** All that the model reads, and all that decides when its history is compacted. */
export type Corpus = z.infer<typeof corpusSchema>

/** A stamp as it was read, whatever the format of its file. */
export interface Stamp {
  build: string
  /** The checksums of the tapes that are known to have replayed green. */
  tapes: string[]
  corpus: Corpus
  /** Its corpus has neither skills nor a default preset, so those cannot be compared. */
  lacksSkills: boolean
  /** No secret in its corpus has a fingerprint. */
  lacksFingerprints: boolean
}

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

/** The part that sessions in those presets read. Slash commands are left out, because no model reads them. */
export function corpusIn(corpus: Corpus, presets: string[]): Corpus {
  const others = Object.keys(corpus.view.prompts).filter((id) => !presets.includes(id))
  const compaction = Object.entries(corpus.compaction).filter(([key]) => !others.includes(key.split('/')[0] ?? ''))
  return { ...corpus, commands: {}, compaction: Object.fromEntries(compaction), view: viewIn(corpus.view, presets) }
}

export function corpusDigest(corpus: Corpus): string {
  return digest(canonicalJson(corpus))
}

/** The default preset was first recorded together with skills, so it goes too. */
function withoutSkills(corpus: Corpus): Corpus {
  return { ...corpus, defaultPreset: undefined, view: { ...corpus.view, skills: undefined } }
}

/** The presets that a tape used. If it does not name them, the tools in its requests tell, or else all count. */
function presetsOf({ corpusScope, exchanges }: LoadedTape, { view }: Corpus): string[] {
  if (corpusScope.kind === 'presets') return corpusScope.presets
  const keyOf = (toolNames: string[]): string => toolNames.toSorted().join()
  const keyOfPreset = (id: string): string =>
    keyOf(view.tools.filter(({ shownIn }) => shownIn.includes(id)).map(({ name }) => name))
  const sent = exchanges.flatMap(({ request: { tools } }) =>
    tools ? keyOf(tools.map((tool) => tool.function.name)) : [],
  )
  const all = Object.keys(view.prompts)
  const isEachKnown = sent.every((key) => all.some((id) => keyOfPreset(id) === key))
  return isEachKnown ? all.filter((id) => sent.includes(keyOfPreset(id))) : all
}

function wasRecordedWith({ corpus: recorded, corpusScope }: LoadedTape, corpus: Corpus): boolean {
  const part = corpusScope.kind === 'presets' ? corpusIn(corpus, corpusScope.presets) : withoutSkills(corpus)
  // A digest does not show whether it was made with fingerprints.
  return corpusDigest(part) === recorded || corpusDigest(stripFingerprints(part)) === recorded
}

/** Whether a tape was recorded when the model read something else, and what differs if the stamp can show it. */
export function staleness(tape: LoadedTape, now: Corpus, stamp: Stamp | undefined): { diff: string } | undefined {
  if (tape.corpus === undefined || wasRecordedWith(tape, now)) return undefined
  if (!stamp) return { diff: '' }
  const diff = diffFromStamp(stamp, now, presetsOf(tape, stamp.corpus))
  if (diff || tape.corpusScope.kind === 'presets') return { diff }

  // A digest of the whole corpus also changes with presets that the tape never used. The stamp shows that those which
  // it did use are unchanged, provided that the stamp was made for this tape.
  const isStamped = wasRecordedWith(tape, stamp.corpus) || stamp.tapes.includes(tape.checksum)
  return isStamped ? undefined : { diff }
}

/** What has changed for sessions in those presets. Empty if nothing has. */
function diffFromStamp(stamp: Stamp, now: Corpus, presets: string[]): string {
  let comparable = now
  if (stamp.lacksSkills) comparable = withoutSkills(comparable)
  if (stamp.lacksFingerprints) comparable = stripFingerprints(comparable)
  const { view: viewBefore, ...restBefore } = corpusIn(stamp.corpus, presets)
  const { view: viewAfter, ...restAfter } = corpusIn(comparable, presets)
  const lines = [
    ...differences(restBefore, restAfter).map(differenceText),
    driftText(withoutEcho(driftBetween(viewBefore, viewAfter))),
  ]
  return lines.filter(Boolean).join('\n')
}

/** The code that the plugin ships. Source maps are left out: they change with a comment. */
export function buildDigest({ local }: Project): string {
  const code = local.flatMap(({ dir, manifest }) => {
    // An entry beside the manifest counts alone. Any other counts with its whole folder.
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
  const nextStep = 'Restore it from version control, or delete it, replay and stamp again.'
  const file = readStored(stampSchema, stampPath(setup), nextStep, STAMP_FORMAT)
  if (!file) return undefined
  // Format 1 lists no tapes, and has neither skills nor fingerprints.
  const { build, tapes = [], corpus } = file
  return {
    build,
    tapes,
    corpus,
    lacksSkills: corpus.view.skills === undefined,
    lacksFingerprints: !hasFingerprints(corpus),
  }
}

export function writeStamp(setup: Setup, corpus: Corpus, tapes: TapeState[]): void {
  const file: z.infer<typeof stampSchema> = {
    version: STAMP_FORMAT,
    build: buildDigest(setup),
    tapes: tapes.map(({ checksum }) => checksum),
    corpus,
  }
  writeText(stampPath(setup), jsonText(file))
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
