import { type Row, insertedRows, parseRows } from '../../host/rows.ts'
import { canonicalJson, isRecord } from '../../util/canonical.ts'
import { digest, jsonText, readText } from '../../util/files.ts'
import { readStored } from '../../util/validate.ts'
import { JsExpression, parseYamlDocument } from '../../util/yaml.ts'
import { type YAMLMap, type YAMLSeq, isMap } from '../../vendor/yaml.ts'
import * as z from '../../vendor/zod.ts'
import { rowsInBlock, withBlock, withoutBlock } from './block.ts'
import { type Change, textChange } from '../plan/changes.ts'
import type { ProfileDescription } from '../description.ts'
import type { HomeLayout } from '../layout.ts'

// A Save on a settings page copies the row's whole config into the profile's patch, where it hides the plugin's own.

/** One value of a row's config, by the row's id and the keys that lead to it, as JSON. */
type Values = Map<string, unknown>

const appliedSchema = z.strictObject({ version: z.literal(1), digests: z.record(z.string(), z.string()) })

function valuesIn(value: unknown, path: string[]): [string, unknown][] {
  if (value === undefined) return []
  const isTable = isRecord(value) && !(value instanceof JsExpression) && Object.keys(value).length > 0
  return isTable
    ? Object.entries(value).flatMap(([key, inner]) => valuesIn(inner, [...path, key]))
    : [[JSON.stringify(path), value]]
}

function valuesOfRows(rows: Row[]): Values {
  return new Map(
    rows.flatMap(({ id = '', config }) =>
      Object.entries(isRecord(config) ? config : {}).flatMap(([key, value]) => valuesIn(value, [id, key])),
    ),
  )
}

/** What the bundles' own patches and dsh-dev.yml say. */
function authorsValues({ bundles, config }: ProfileDescription): Values {
  const rows = bundles.flatMap(({ patch }) => insertedRows(patch)).filter((row) => !row.group)
  return valuesOfRows(rows.map(({ id = '', config: own }) => ({ id, config: { ...(own as object), ...config[id] } })))
}

/**
 * For a home that dsh-dev runs itself: the later of a Save and an edit of the plugin's files wins, value by value.
 * So each value that the author has changed since the last start is changed in the saved row too.
 */
export function planConfigEdits(layout: HomeLayout, description: ProfileDescription): Change[] {
  const values = authorsValues(description)
  const digests = Object.fromEntries([...values].map(([path, value]) => [path, digest(canonicalJson(value))]))
  const before = readStored(appliedSchema, layout.appliedConfig, 'Delete it.')?.digests ?? digests
  // Removals come first, since a value may have been replaced by a table of the same name.
  const removed = Object.keys(before).filter((path) => !values.has(path))
  const changed = [...values.keys()].filter((path) => before[path] !== digests[path])
  const patch = readText(layout.patch)
  const edited = patch && withValues(patch, [...removed, ...changed], values, layout.patch)
  return [
    ...textChange(layout.patch, patch, edited),
    ...textChange(layout.appliedConfig, readText(layout.appliedConfig), jsonText({ version: 1, digests })),
  ]
}

function withValues(text: string, paths: string[], values: Values, file: string): string {
  const document = parseYamlDocument(withoutBlock(text, file), file)
  const saved = (document.contents as YAMLSeq).items.filter(
    (item): item is YAMLMap => isMap(item) && isMap(item.get('config')),
  )
  const edits = paths.flatMap((path) => {
    const [id, ...keys]: string[] = JSON.parse(path)
    return saved.filter((row) => row.get('id') === id).map((row) => ({ row, keys: ['config', ...keys], path }))
  })
  for (const { row, keys, path } of edits) {
    const blocked = keys.findIndex((_key, at) => at > 0 && !isMap(row.getIn(keys.slice(0, at))))
    // A scalar that is in the way of the new value's path is deleted.
    if (values.has(path) || blocked < 0) row.deleteIn(blocked < 0 ? keys : keys.slice(0, blocked))
    if (values.has(path)) row.setIn(keys, document.createNode(values.get(path)))
  }
  return edits.length > 0 ? withBlock(document.toString({ lineWidth: 0 }), rowsInBlock(text, file), file) : text
}

/** A line for each row in which a value of dsh-dev.yml has no effect. */
export function configOverrides(layout: HomeLayout, { config }: ProfileDescription): string[] {
  const rows = parseRows(readText(layout.patch) ?? '', layout.patch)
  return Object.entries(config).flatMap(([id, wanted]) => {
    const inEffect = valuesOfRows(rows.filter((row) => row.id === id && row.config !== undefined).slice(-1))
    const hidden = [...valuesOfRows([{ id, config: wanted }])]
      .filter(([path, value]) => canonicalJson(inEffect.get(path)) !== canonicalJson(value))
      .map(([path]) => (JSON.parse(path) as string[]).slice(1).join('.'))
    return hidden.length > 0
      ? [`What was saved for the row "${id}" in ${layout.patch} overrides ${hidden.join(', ')} of dsh-dev.yml.`]
      : []
  })
}
