import { globSync } from 'node:fs'
import { join } from 'node:path'
import { type Node, parseSync } from 'oxc-parser'
import { compareText } from '../../util/canonical.ts'
import { readText } from '../../util/files.ts'
import { literalText, nameOf, walk } from '../../util/syntax.ts'
import { HOST_SCOPE } from '../acquire/locks.ts'
import { hostModules, hostRowIds } from '../adapter/survey.ts'
import type { Host } from '../host.ts'
import {
  type Catalogue,
  memberName,
  plainSignature,
  readCatalogue,
  readPageCatalogue,
  readSessionEventTypes,
} from './catalogue.ts'
import { type Importable, entriesIn, exportedNames } from './modules.ts'
import type { Outline, Shape, SideOutline } from './outline-types.ts'

/** Reads a host's catalogues, and its code for what those leave out. */
export async function readOutline(host: Host): Promise<Outline> {
  const scope = join(hostModules(host), HOST_SCOPE)
  const entries = entriesIn(hostModules(host)).filter(
    ({ code, specifier }) => code && !/-(linux|darwin)-/.test(specifier),
  )
  const isForPage = ({ specifier }: Importable): boolean => specifier.endsWith('/client')
  const textOf = ({ code = '' }: Importable): string => readText(code, 64) ?? ''
  const ofHost = entries.filter((entry) => !isForPage(entry))
  const ofPage = entries.filter(isForPage)
  const shell = globSync('dsh-web-frontend/dist/assets/index-*.js', { cwd: scope })
    .map((file) => readText(join(scope, file), 64))
    .join('\n')
  const pageModules = [
    ...ofPage.map(
      (entry) =>
        [
          entry.specifier.replace(/\/client$/, ''),
          captures(textOf(entry), /(?:^\s*|[;}])exports\.([\w$]+) ?= ?/gm),
        ] as const,
    ),
    ...shellModules(shell, host).filter(([name]) => !ofPage.some(({ specifier }) => specifier === `${name}/client`)),
  ]
  const pageCatalogue = readPageCatalogue(host)
  // Cordis runs in the page too.
  const pageCode = [...ofPage, ...ofHost.filter(({ specifier }) => /\/cordis(-plugin-loader)?$/.test(specifier))].map(
    textOf,
  )
  return {
    version: host.version,
    host: sideOutline(readCatalogue(host), [...(await exportedNames(ofHost))], ofHost.map(textOf)),
    page: sideOutline(pageCatalogue, pageModules, pageCode),
    slots: sorted([
      ...pageCatalogue.slots.map(({ key }) => key),
      ...pageCode.flatMap((code) => captures(code, /renderSlot(?:Chain)?\(["`]([\w.-]+)["`]/g)),
    ]),
    rows: sorted(hostRowIds(host)),
    sessionEvents: sorted(readSessionEventTypes(host)),
  }
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, name = '']) => name)
}

function sorted(names: string[]): string[] {
  return [...new Set(names)].toSorted()
}

/** The page's shell holds these in a table, each as a frozen namespace. */
function shellModules(shell: string, host: Host): (readonly [string, string[]])[] {
  return ['cordis', ...host.traits.pagePackages].map((name) => {
    const variable = new RegExp(String.raw`"${HOST_SCOPE}${name}":([\w$]+)`).exec(shell)?.[1]?.replaceAll('$', '\\$')
    const members = new RegExp(
      String.raw`[ ,]${variable}=Object\.freeze\(Object\.defineProperty\(\{__proto__:null,(.*?)\},Symbol`,
    ).exec(shell)?.[1]
    return [HOST_SCOPE + name, members ? captures(members, /(?:^|,)(?:get )?([\w$]+)[:(]/g) : ['*']]
  })
}

// From 0.2.3 on the page's code is minified, with backticks for quotes.
const EVENT_IN_CODE =
  /\b(?:emit|parallel|serial|bail|waterfall|on|once)\((?:[^"'`\n]{0,80},\s*)?["`]([\w-]+\/[\w/-]+)["`]/g
const PROVIDES = /(?:super\(\w+, ?|\.provide\()["'`A-Z]/

function sideOutline(
  { services, events }: Catalogue,
  modules: (readonly [string, string[]])[],
  code: string[],
): SideOutline {
  const listed = Object.fromEntries(
    // Of overloads, the last is the most general.
    services.map(({ key, methods }) => [
      key,
      Object.fromEntries(methods.map(({ signature }) => [memberName(signature), shapeOf(signature)])),
    ]),
  )
  const provided = Map.groupBy(code.filter((text) => PROVIDES.test(text)).flatMap(providedIn), ({ service }) => service)
  const unlisted = sorted([...provided.keys()]).map((service) => {
    const members = (provided.get(service) ?? []).flatMap((one) => one.members)
    return [service, sorted(members.filter((name) => !Object.hasOwn(listed[service] ?? {}, name))).join(' ')]
  })
  const exported = modules.map(
    ([specifier, names]) => [specifier.slice(HOST_SCOPE.length), sorted(names).join(' ')] as const,
  )
  return {
    modules: Object.fromEntries(exported.toSorted(([a], [b]) => compareText(a, b))),
    services: listed,
    unlisted: Object.fromEntries(unlisted),
    events: sorted([...events.map(({ name }) => name), ...code.flatMap((text) => captures(text, EVENT_IN_CODE))]),
  }
}

function shapeOf(signature: string): Shape {
  const { program, errors } = parseSync('shape.ts', `class S { ${plainSignature(signature)} {} }`)
  const [declaration] = errors.length > 0 ? [] : program.body
  const member = declaration?.type === 'ClassDeclaration' ? declaration.body.body[0] : undefined
  if (member?.type !== 'MethodDefinition' || member.kind !== 'method') return ''
  const { params, returnType } = member.value
  const required = params.filter(
    (one) => !/Assignment|Rest/.test(one.type) && !Reflect.get(one, 'optional') && nameOf(one) !== 'this',
  )
  const returned = returnType?.typeAnnotation
  return `${required.length}${returned?.type === 'TSTypeReference' && nameOf(returned.typeName) === 'Promise' ? ' async' : ''}`
}

/** The services that a file provides, with the members of their class; failing that, of each class in the file. */
function providedIn(code: string): { service: string; members: string[] }[] {
  const found: { service: string; owner: Node | undefined; value: Node | undefined }[] = []
  const classes: Node[] = []
  const textOf = (node: Node | undefined): string | undefined =>
    literalText(node) ??
    (node?.type === 'Identifier' ? new RegExp(`const ${node.name} ?= ?["\`](\\w+)["\`]`).exec(code)?.[1] : undefined)
  walk(parseSync('host.js', code).program, (node, ancestors) => {
    if (node.type === 'ClassBody') classes.push(node)
    if (node.type !== 'CallExpression') return
    const isSuper = node.callee.type === 'Super' && /ctx|context/i.test(nameOf(node.arguments[0]) ?? '')
    const service = isSuper || nameOf(node.callee) === 'provide' ? textOf(node.arguments[isSuper ? 1 : 0]) : undefined
    if (service)
      found.push({ service, owner: ancestors.find(({ type }) => type === 'ClassBody'), value: node.arguments[1] })
  })
  const membersOf = (node: Node): string[] =>
    ((Reflect.get(node, 'body') ?? Reflect.get(node, 'properties')) as Node[]).flatMap((member) => nameOf(member) ?? [])
  return found.map(({ service, owner, value }) => {
    let holders = classes
    if (value?.type === 'ObjectExpression') holders = [value]
    else if (owner) holders = [owner]
    return {
      service,
      members: holders.flatMap(membersOf).filter((name) => /^[a-z]\w*$/.test(name) && name !== 'constructor'),
    }
  })
}
