import { readFileSync, readdirSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import * as z from 'zod'
import { requireFeature } from '../contract/proof.ts'
import { startInstance } from '../instance/instance.ts'
import type { PluginSetup } from '../instance/plugin-setup.ts'
import { knownValues, takeView } from '../instance/view.ts'
import { readTape, tapePaths } from '../model/tape/file.ts'
import { STAMP_FILE, TAPE_FOLDER, tapeFolder } from '../model/tape/folder.ts'
import { entryFiles } from '../plugin/entries.ts'
import type { Plugin } from '../plugin/plugin.ts'
import { canonical, canonicalJson } from '../support/canonical.ts'
import { differenceText, differences } from '../support/difference.ts'
import { digest, jsonText, readText, remove, writeText } from '../support/files.ts'
import { readStored } from '../support/validate.ts'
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

export async function takeCorpus(setup: PluginSetup): Promise<Corpus> {
  const { host, settings, plugin } = setup
  await requireFeature(host, 'prompt')
  await using instance = await startInstance(setup)
  const { view, raw } = await takeView(instance, knownValues(instance, plugin), {
    sessionIn: instance.workspace,
  })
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

/** What changed between two corpora, or nothing. */
export function corpusDiff({ view: before, ...was }: Corpus, { view: after, ...is }: Corpus): string {
  return [...differences(was, is).map(differenceText), driftText(driftBetween(before, after))]
    .filter(Boolean)
    .join('\n')
}

/** The code that the plugin ships. Source maps are left out: they change with a comment. */
export function buildDigest({ dir, manifest }: Plugin): string {
  const files = [...entryFiles(manifest).values()].flatMap((entry) => {
    const folder = dirname(entry)
    return folder === '.'
      ? [entry]
      : readdirSync(join(dir, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name))
  })
  const code = [...new Set(files)].filter((file) => /\.[cm]?js$/.test(file)).toSorted()
  return digest(...code.map((file) => readFileSync(join(dir, file), 'utf8').replaceAll('\r\n', '\n')))
}

export function stampPath({ plugin, host }: PluginSetup): string {
  return join(tapeFolder(plugin.dir, host), STAMP_FILE)
}

export function readStamp(setup: PluginSetup): Stamp | undefined {
  const path = stampPath(setup)
  return readStored(stampSchema, path, 'Restore it from version control, or delete it, replay and stamp again.')
}

export function writeStamp(setup: PluginSetup, corpus: Corpus): void {
  writeText(stampPath(setup), jsonText({ version: 1, build: buildDigest(setup.plugin), corpus } satisfies Stamp))
}

export interface TapeState {
  name: string
  /** It was recorded when the model read something else. */
  isStale: boolean
  /** It has replayed green against this corpus and this build. */
  isGreen: boolean
}

/** The tapes that tests recorded. One made with the proxy alone has no corpus, and is not judged here. */
export function tapeStates({ plugin, host }: PluginSetup, corpus: Corpus): TapeState[] {
  const now = corpusDigest(corpus)
  return tapePaths(tapeFolder(plugin.dir, host)).flatMap((path) => {
    const tape = readTape(path)
    const isGreen = readText(receiptPath(plugin, path)) === receipt(plugin, tape.checksum, now)
    return tape.corpus === undefined ? [] : [{ name: basename(path), isStale: tape.corpus !== now, isGreen }]
  })
}

function receiptPath(plugin: Plugin, tapePath: string): string {
  return join(
    plugin.dir,
    'reports/green-replays',
    relative(join(plugin.dir, TAPE_FOLDER), tapePath).replace(/\.yml$/, ''),
  )
}

function receipt(plugin: Plugin, checksum: string, corpus: string): string {
  return digest(checksum, corpus, buildDigest(plugin))
}

/** Notes the outcome of a tape's replay, for `corpus stamp`. */
export function noteReplay(
  plugin: Plugin,
  tapePath: string,
  green: { checksum: string; corpus: Corpus } | undefined,
): void {
  if (green) writeText(receiptPath(plugin, tapePath), receipt(plugin, green.checksum, corpusDigest(green.corpus)))
  else remove(receiptPath(plugin, tapePath))
}
