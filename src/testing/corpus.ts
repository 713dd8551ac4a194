import { readFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import * as z from 'zod'
import { filesBelow, namedFiles } from '../build/inputs.ts'
import { readTape, tapePaths } from '../model/tape/file.ts'
import { STAMP_FILE, TAPE_FOLDER, tapeFolder } from '../model/tape/folder.ts'
import { entryFiles } from '../project/entries.ts'
import type { Plugin } from '../project/plugin.ts'
import type { Project } from '../project/project.ts'
import { asPreciseAs } from '../protocol/secrets.ts'
import { differenceText, differences } from '../report/difference.ts'
import { requireFeature } from '../runtime/contract/proof.ts'
import type { Setup } from '../runtime/setup.ts'
import { takeView } from '../runtime/take-view.ts'
import { startThrowaway } from '../runtime/throwaway.ts'
import { canonical, canonicalJson } from '../util/canonical.ts'
import { digest, jsonText, readText, remove, writeText } from '../util/files.ts'
import { readStored } from '../util/validate.ts'
import { driftBetween, driftText } from '../view/drift.ts'
import { viewSchema } from '../view/view.ts'

const table = z.record(z.string(), z.unknown())
const corpusSchema = z.strictObject({
  hostVersion: z.string(),
  limits: table,
  compaction: table,
  commands: table,
  view: viewSchema,
})
const stampSchema = z.strictObject({ version: z.literal(1), build: z.string(), corpus: corpusSchema })

/** All that the model reads, and all that decides when its history is compacted. */
export type Corpus = z.infer<typeof corpusSchema>
export type Stamp = z.infer<typeof stampSchema>

export async function takeCorpus(setup: Setup): Promise<Corpus> {
  const { host, settings, plugin } = setup
  await requireFeature(host, 'prompt')
  await using runtime = await startThrowaway(setup)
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
    view,
  })
}

export function corpusDigest(corpus: Corpus): string {
  return digest(canonicalJson(corpus))
}

export function isRecordedFor(corpus: Corpus, digestOnTape: string): boolean {
  return [corpus, asPreciseAs({}, corpus)].some((candidate) => corpusDigest(candidate) === digestOnTape)
}

/** What changed between two corpora, or nothing. */
export function corpusDiff(stamped: Corpus, now: Corpus): string {
  const [{ view: before, ...was }, { view: after, ...is }] = [stamped, asPreciseAs(stamped, now)]
  return [...differences(was, is).map(differenceText), driftText(driftBetween(before, after))]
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
  return readStored(stampSchema, path, 'Restore it from version control, or delete it, replay and stamp again.')
}

export function writeStamp(setup: Setup, corpus: Corpus): void {
  writeText(stampPath(setup), jsonText({ version: 1, build: buildDigest(setup), corpus } satisfies Stamp))
}

export interface TapeState {
  name: string
  /** It was recorded when the model read something else. */
  isStale: boolean
  /** It has replayed green against this corpus and this build. */
  isGreen: boolean
}

/** The tapes that tests recorded. One made with the proxy alone has no corpus, and is not judged here. */
export function tapeStates(setup: Setup, corpus: Corpus): TapeState[] {
  const { plugin, host } = setup
  const now = corpusDigest(corpus)
  return tapePaths(tapeFolder(plugin.dir, host)).flatMap((path) => {
    const tape = readTape(path)
    const isGreen = readText(receiptPath(plugin, path)) === receipt(setup, tape.checksum, now)
    return tape.corpus === undefined
      ? []
      : [{ name: basename(path), isStale: !isRecordedFor(corpus, tape.corpus), isGreen }]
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
