import type { Host } from '../host.ts'
import {
  type Catalogue,
  type Documented,
  type SlotEntry,
  memberName,
  plainSignature,
  readCatalogue,
  readPageCatalogue,
} from './catalogue.ts'
import type { Side } from './outline.ts'
import { successorsOf } from './successors.ts'

/** One thing that `api` can show. */
export interface ApiEntry {
  kind: 'service' | 'method' | 'event' | 'slot' | 'type'
  name: string
  side: Side
  signature: string
  docs: string
}

function docsOf({ description = '', parameters = [], returns }: Documented): string {
  return [
    description,
    ...parameters.map((one) => `  ${one.name}: ${one.description}`),
    ...(returns ? [`  returns ${returns}`] : []),
  ].join('\n')
}

function entriesOf({ services, events, types }: Catalogue, side: Side): ApiEntry[] {
  return [
    ...services.flatMap(({ key, description = '', methods }): ApiEntry[] => [
      { kind: 'service', name: key, side, signature: `ctx.${key}`, docs: description },
      ...methods.map((one): ApiEntry => ({
        kind: 'method',
        name: `${key}.${memberName(one.signature)}`,
        side,
        signature: plainSignature(one.signature),
        docs: docsOf(one),
      })),
    ]),
    ...events.map((one): ApiEntry => ({
      kind: 'event',
      name: one.name,
      side,
      signature: one.signature,
      docs: `${one.mode ? `Mode: ${one.mode}. ` : ''}${docsOf(one)}`,
    })),
    ...types.map(({ name, declaration }): ApiEntry => ({ kind: 'type', name, side, signature: declaration, docs: '' })),
  ]
}

function slotEntry({
  key,
  kind,
  scope,
  doc,
  registerOptions,
  ownerProps,
  standardProps,
  example,
}: SlotEntry): ApiEntry {
  const options = registerOptions.map(
    ({ name, requirement, type }) => `${name}${requirement === 'required' ? '' : '?'}: ${type}`,
  )
  const docs = [
    doc,
    ...ownerProps,
    `It also gets: ${standardProps.map((prop) => prop.split(':')[0]).join(', ')}`,
    `Example:\n${example}`,
  ]
  return {
    kind: 'slot',
    name: key,
    side: 'page',
    signature: `${kind} slot, ${scope} scope { ${options.join(', ')} }`,
    docs: docs.join('\n\n'),
  }
}

export function apiEntries(host: Host): ApiEntry[] {
  const page = readPageCatalogue(host)
  return [...entriesOf(readCatalogue(host), 'host'), ...entriesOf(page, 'page'), ...page.slots.map(slotEntry)]
}

/** What has that name; for a service, its members too. */
export function lookUp(entries: ApiEntry[], wanted: string): ApiEntry[] {
  const name = wanted.replace(/^ctx\./, '')
  return entries.filter(
    (entry) => entry.name === name || (entry.kind === 'method' && entry.name.split('.')[0] === name),
  )
}

/** Those with every word in their name, and then those with every word in their name or docs. */
export function searchApi(entries: ApiEntry[], query: string): ApiEntry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  const holdsAll = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word))
  const byName = entries.filter(({ name }) => holdsAll(name))
  const types = byName.filter(({ kind }) => kind === 'type')
  const others = byName.filter(({ kind }) => kind !== 'type')
  return [
    ...new Set([
      ...others,
      ...types,
      ...entries.filter(({ name, docs }) => holdsAll(`${name} ${docs.split('\n\n')[0]}`)),
    ]),
  ]
}

export interface ApiChange extends Pick<ApiEntry, 'kind' | 'name' | 'side'> {
  change: 'gone' | 'changed' | 'added'
  before?: string | undefined
  after?: string | undefined
  successors?: string[]
}

export function apiChanges(earlier: ApiEntry[], later: ApiEntry[]): ApiChange[] {
  const keyOf = ({ kind, side, name }: ApiEntry): string => `${kind} ${side} ${name}`
  const was = Map.groupBy(earlier, keyOf)
  const is = Map.groupBy(later, keyOf)
  const signatureOf = (overloads: ApiEntry[] | undefined): string | undefined =>
    overloads
      ?.map(({ signature }) => signature.replace(/\s+/g, ' ').replace(/\( /g, '(').replace(/,? \)/g, ')'))
      .join('; ')
  const names = later.map(({ name }) => name)
  return [...new Map([...was, ...is])].flatMap(([key, [entry]]): ApiChange[] => {
    const before = signatureOf(was.get(key))
    const after = signatureOf(is.get(key))
    if (!entry || before === after) return []
    const { kind, name, side } = entry
    if (after === undefined)
      return [{ change: 'gone', kind, name, side, before, successors: successorsOf(name, names) }]
    return [{ change: before === undefined ? 'added' : 'changed', kind, name, side, before, after }]
  })
}
