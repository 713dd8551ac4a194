import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { type Requirements, engineRange, peerMisses } from '../host/adapter/peers.ts'
import { hostPackages } from '../host/adapter/survey.ts'
import type { Host } from '../host/host.ts'
import { type Change, textChange } from '../home/plan/changes.ts'
import { FIRST_PARTY } from '../host/inside/observer/sources.ts'
import { tapeFolder } from '../model/tape/folder.ts'
import { configPath } from '../project/config-file.ts'
import type { Plugin } from '../project/plugin.ts'
import type { Project } from '../project/project.ts'
import { readText } from '../util/files.ts'
import { BASELINE_FILE, type Surface, pathBeside, readBaseline } from '../view/baseline.ts'
import { driftBetween, driftText } from '../view/drift.ts'
import { viewIn } from '../view/view.ts'
import { withJsonValue, withListItem } from './edits.ts'

/** The manifest with each range that `host` misses opened to it, or nothing if none is missed. */
export function planWidening({ dir, manifest }: Plugin, host: Host): Change[] {
  const path = join(dir, 'package.json')
  const packages = hostPackages(host)
  const before = readText(path) ?? ''
  const opened = (range: string, version: string): string => `${range} || ^${version}`
  const misses = (part: Requirements): boolean =>
    peerMisses({ peerDependenciesMeta: manifest.peerDependenciesMeta, ...part }, packages).length > 0
  const engine = engineRange(manifest)
  let after =
    engine && misses({ engines: manifest.engines })
      ? withJsonValue(before, ['engines', 'dsh'], opened(engine, host.version))
      : before
  for (const [name, range] of Object.entries(manifest.peerDependencies ?? {})) {
    if (!misses({ peerDependencies: { [name]: range } })) continue
    after = withJsonValue(after, ['peerDependencies', name], opened(range, packages[name] ?? host.version))
    if (!packages[name]) after = withJsonValue(after, ['peerDependenciesMeta', name, 'optional'], true)
  }
  return textChange(path, before, after)
}

/** Adds `version` to `hosts` in dsh-dev.yml. A new list starts with `current`. */
export function planMatrix({ plugin: { dir }, settings }: Project, version: string, current: string): Change[] {
  if (settings.hosts?.includes(version)) return []
  const path = configPath(dir) ?? join(dir, 'dsh-dev.yml')
  const before = readText(path)
  return textChange(
    path,
    before,
    withListItem(before ?? '', path, 'hosts', version, current === version ? [] : [current]),
  )
}

/** What the model reads differently on the host `to`: the plugin's own changes in full, and the host's by name only. */
export function readsDifferently(dir: string, from: string, to: string): string {
  const main = join(dir, BASELINE_FILE)
  const baselineOf = (version: string): Surface | undefined => {
    const beside = readBaseline(pathBeside(main, version))
    if (beside) return beside
    const baseline = readBaseline(main)
    return baseline?.host === version ? baseline : undefined
  }
  const before = baselineOf(from)
  const after = baselineOf(to)
  if (!before || !after) return `There is no baseline for DSH ${from} to compare with.`
  const drift = driftBetween(viewIn(before, ['standard']), viewIn(after, ['standard']))
  const ofHost = Map.groupBy(
    drift.filter(({ source }) => source === FIRST_PARTY),
    ({ change, kind }) => `${change} ${kind}s`,
  )
  const own = driftText(drift.filter(({ source }) => source !== FIRST_PARTY))
  return [
    own || "The plugin's own tools and sections are the same.",
    ...[...ofHost].map(([heading, group]) => `The host has ${heading}: ${group.map(({ name }) => name).join(', ')}`),
  ].join('\n')
}

export function tapesToRecord({ dir }: Plugin, host: Host, all: string[]): string[] {
  return [...new Set(all.map((path) => basename(path)))].filter(
    (name) => !existsSync(join(tapeFolder(dir, host), name)),
  )
}
