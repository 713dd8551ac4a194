import { createRequire } from 'node:module'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import type * as Parser from 'oxc-parser'
import { machineLacks } from '../../util/errors.ts'
import { readText } from '../../util/files.ts'
import { HOST_SCOPE, lockedVersions } from '../acquire/locks.ts'
import { hostModules } from '../adapter/survey.ts'
import type { Host } from '../host.ts'

export interface Documented {
  signature: string
  description?: string
  parameters?: { name: string; description: string }[]
  returns?: string
}

/** A host's own description of its API, for plugins' host code or for their browser code. */
export interface Catalogue {
  services: { key: string; description?: string; methods: Documented[] }[]
  events: (Documented & { name: string; mode?: string })[]
  types: { name: string; declaration: string }[]
}

export interface SlotEntry {
  key: string
  kind: string
  scope: string
  doc: string
  registerOptions: { name: string; requirement: string; type: string; doc: string }[]
  ownerProps: string[]
  standardProps: string[]
  example: string
}

export interface PageCatalogue extends Catalogue {
  slots: SlotEntry[]
}

export function readCatalogue(host: Host): Catalogue {
  const table = tablesIn(
    host,
    'dsh-cordis-host-runner/lib/types/api-catalog.js',
    'dsh-tool-cordis/lib/types/api-catalog.js',
    'dsh-tool-cordis/lib/index.js',
  )
  return { services: table('SERVICE_API'), events: table('EVENT_API'), types: table('TYPE_API') }
}

export function readPageCatalogue(host: Host): PageCatalogue {
  const table = tablesIn(host, 'dsh-cordis-client-runner/lib/client.js')
  return {
    services: table('SERVICE_API'),
    events: table('EVENT_API'),
    types: table('TYPE_API'),
    slots: table('CLIENT_SLOT_API'),
  }
}

/** The types of event that a session's log may hold. With any other, the host refuses to open it. */
export function readSessionEventTypes(host: Host): string[] {
  return tablesIn(host, 'dsh-session/lib/index.js')('KNOWN_SESSION_EVENT_TYPES')
}

/** Most of these tables are not exported, so each is cut out of the first of `files` that is there and has it. */
function tablesIn(host: Host, ...files: string[]): <Entry>(name: string) => Entry[] {
  const sources = files.map((file) => readText(join(hostModules(host), HOST_SCOPE, file), 64) ?? '')
  const parsed = new Map<string, Map<string, string>>()
  return (name) => {
    const source = sources.find((text) => new RegExp(`\\b${name} ?= ?(\\[|new Set)`).test(text)) ?? ''
    const constants = parsed.get(source) ?? listsIn(source)
    parsed.set(source, constants)
    const literal = constants.get(name)
    if (literal) return runInNewContext(literal)
    throw machineLacks(
      'NO_CATALOGUE',
      `DSH ${host.version} carries no ${name} that dsh-dev can read.`,
      `Use a locked host: ${lockedVersions().join(', ')}.`,
    )
  }
}

/** The source of each list or set that a constant holds. A parser finds them in minified code too. */
function listsIn(source: string): Map<string, string> {
  // Loaded only now, as `dev` imports this file and seldom reads a catalogue.
  const { Visitor, parseSync }: typeof Parser = createRequire(import.meta.url)('oxc-parser')
  const lists = new Map<string, string>()
  new Visitor({
    VariableDeclarator({ id, init }) {
      const list = init?.type === 'NewExpression' ? init.arguments[0] : init
      if (id.type === 'Identifier' && list?.type === 'ArrayExpression')
        lists.set(id.name, source.slice(list.start, list.end))
    },
  }).visit(parseSync('catalogue.js', source).program)
  return lists
}

/** The signature as it could stand in a declaration file. */
export function plainSignature(signature: string): string {
  const plain = signature.replace(/^(@\w+(\(.*?\))? )?(abstract |declare )?(async \*?)?/, '')
  // The catalogue puts an object type on one line, without the line breaks that parted its fields.
  return plain.replace(/(?<=[\w>\]}']) (?=readonly \w+\??:)/g, '; ')
}

export function memberName(signature: string): string {
  return /^(?:readonly |get |static |\*)*([\w$]+)/.exec(plainSignature(signature))?.[1] ?? signature
}
