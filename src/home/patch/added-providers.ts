import { PROVIDERS_ROW } from '../../host/adapter/traits.ts'
import type { Config } from '../../host/inside/rows/models.ts'
import { parseYamlDocument } from '../../util/yaml.ts'
import { type YAMLMap, type YAMLSeq, isMap } from '../../vendor/yaml.ts'
import { rowsInBlock, withBlock, withoutBlock } from './block.ts'
import { MODELS_ROW, OUR_PROVIDERS } from '../description.ts'

/** Moves providers that the user has added to our row into the host's own row, so that they survive an uninstall. */
export function withProvidersMovedOut(text: string, path: string): string {
  const inBlock = rowsInBlock(text, path)
  const config = inBlock.find(({ id }) => id === MODELS_ROW)?.config as Config | undefined
  const all = Object.entries(config?.providers ?? {})
  const added = all.filter(([name]) => !OUR_PROVIDERS.includes(name))
  if (added.length === 0) return text

  const own = withoutBlock(text, path)
  const document = parseYamlDocument(own, path)
  const list = document.contents as YAMLSeq
  if (list.items.length === 0) list.flow = false
  // Of several rows with this id, the last one's config takes effect.
  let row = list.items.findLast(
    (item): item is YAMLMap => isMap(item) && item.get('id') === PROVIDERS_ROW && item.has('config'),
  )
  if (!row) {
    row = document.createNode({ id: PROVIDERS_ROW }) as YAMLMap
    list.add(row)
  }
  for (const [name, provider] of added) {
    const { keyOptional: _ours, followsServer: _oursToo, ...theirs } = provider ?? {}
    if (!row.hasIn(['config', 'providers', name])) row.setIn(['config', 'providers', name], document.createNode(theirs))
  }
  const moved = document.toString({ lineWidth: 0 }).replace(/\r?\n/g, own.includes('\r\n') ? '\r\n' : '\n')
  const providers = Object.fromEntries(all.filter(([name]) => OUR_PROVIDERS.includes(name)))
  return withBlock(
    moved,
    inBlock.map((one) => (one.id === MODELS_ROW ? { ...one, config: { ...config, providers } } : one)),
    path,
  )
}
