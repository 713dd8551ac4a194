import { relative } from 'node:path'
import type { CallExpression, MemberExpression, Node } from 'oxc-parser'
import { isHostPackage } from '../../host/adapter/peers.ts'
import { insertedRows, patchedRowIds } from '../../host/rows.ts'
import { entryFiles } from '../../project/entries.ts'
import type { Plugin } from '../../project/plugin.ts'
import { placeInSource, placeOfText } from '../../report/location.ts'
import type { Place } from '../../report/place.ts'
import { bare, isWrapper, literalText, nameOf, walk } from '../../util/syntax.ts'
import { Bindings } from './bindings.ts'
import { type SourceFile, readSources } from './sources.ts'
import type { Kind, Usage, Use } from './use.ts'

/** All that a plugin's code and patch ask of a host. */
export function scanPlugin(plugin: Plugin): Usage {
  const files = readSources(plugin)
  const usage: Usage = {
    uses: patchUses(plugin),
    defined: new Set(insertedRows(plugin.patch).map(({ id }) => `row ${id}`)),
    unread: files.flatMap(({ path, error }) => (error ? `${relative(plugin.dir, path)}: ${error}` : [])),
  }
  const imported = (name: string): string | undefined => all.map((one) => one.constant(name)).find(Boolean)
  const all: Bindings[] = files.map(({ program }) => new Bindings(program, imported))
  for (const [at, file] of files.entries()) new Scan(file, all[at] as Bindings, usage).run()
  if (files.length === 0 && entryFiles(plugin.manifest).size > 0) usage.unread.push('none of its entries exists')
  const injected = new Set(usage.uses.filter(({ kind }) => kind === 'service').map(({ side, name }) => side + name))
  // Cordis refuses ctx.NAME without an inject, so any other is no service, unless one of them is computed.
  const uses = usage.uses.filter(
    ({ kind, side, name }) => kind !== 'method' || injected.has(side + name.split('.')[0]) || injected.has(side),
  )
  return { ...usage, uses }
}

function patchUses({ dir, patch, patchFiles }: Plugin): Use[] {
  const use = (kind: Kind, name: string): Use => ({
    kind,
    name,
    side: 'host',
    within: [],
    place: () => placeOfText(dir, patchFiles, name),
  })
  const rows = insertedRows(patch).filter(({ disabled }) => !disabled)
  return [
    ...patchedRowIds(patch).map((id) => use('row', id)),
    ...rows.flatMap(({ name = '' }) => (isHostPackage(name) ? use('package', name) : [])),
    ...rows.flatMap(({ inject }) => (Array.isArray(inject) ? inject.map((name) => use('service', String(name))) : [])),
  ]
}

const TYPES_ONLY =
  /^TS(TypeAnnotation|TypeAliasDeclaration|InterfaceDeclaration|ModuleDeclaration|TypeParameter\w+|TypeReference|TypeLiteral|ClassImplements|DeclareFunction)$/
const BRANCH = /^(IfStatement|ConditionalExpression|LogicalExpression|SwitchCase)$/
const DISPATCH = /^(emit|parallel|serial|bail|waterfall)$/

class Scan {
  readonly #file: SourceFile
  readonly #bindings: Bindings
  readonly #usage: Usage
  /** What is imported from the host, by its local name. A namespace has no `#`. */
  readonly #imports = new Map<string, string>()
  #ancestors: Node[] = []

  constructor(file: SourceFile, bindings: Bindings, usage: Usage) {
    this.#file = file
    this.#bindings = bindings
    this.#usage = usage
  }

  run(): void {
    for (const node of this.#file.program.body) if (node.type === 'ImportDeclaration') this.#import(node)
    walk(this.#file.program, (node, ancestors) => {
      this.#ancestors = ancestors
      if (TYPES_ONLY.test(node.type) || node.type === 'ImportDeclaration') return false
      if (node.type === 'Identifier' || node.type === 'JSXIdentifier') this.#identifier(node)
      else if (node.type === 'MemberExpression') this.#member(node)
      else if (node.type === 'CallExpression') this.#call(node)
      else if (node.type === 'ImportExpression') this.#package(node, literalText(node.source))
      else if (node.type === 'BinaryExpression' && node.operator === 'in')
        this.#method(node, node.right, literalText(node.left), { guard: 'tested' })
      else if (node.type === 'ExportNamedDeclaration' || node.type === 'ExportAllDeclaration') this.#passedOn(node)
      else if (node.type === 'VariableDeclarator' && node.id.type === 'ObjectPattern' && node.init)
        for (const one of node.id.properties) this.#taken(one, node.init)
      else this.#injectList(node)
      return true
    })
  }

  #add(node: Node, kind: Kind, name: string | undefined, more: Partial<Use> = {}): void {
    const { path, text, side } = this.#file
    // A name that is only waited for throws nothing to catch.
    const isTried =
      /^(package|export|method)$/.test(kind) &&
      this.#ancestors.some((one) => one.type === 'TryStatement' && one.handler && node.end <= one.block.end)
    const within = this.#ancestors.flatMap((one) =>
      one.type === 'CallExpression' &&
      nameOf(one.callee) === 'inject' &&
      node.start >= (one.arguments[1]?.start ?? Infinity)
        ? this.#listed(one.arguments[0])
        : [],
    )
    const place = (): Place => {
      const before = text.slice(0, node.start).split('\n')
      return placeInSource({ file: path, line: before.length, column: (before.at(-1)?.length ?? 0) + 1 })
    }
    this.#usage.uses.push({
      kind,
      name: name ?? '',
      side,
      place,
      within: within.flatMap((one) => one.name ?? []),
      isInBranch: this.#ancestors.some((one) => BRANCH.test(one.type)),
      ...more,
      guard: more.guard ?? (isTried ? 'optional' : undefined),
    })
  }

  #import(node: Node & { type: 'ImportDeclaration' }): void {
    const from = node.source.value
    if (!isHostPackage(from) || node.importKind === 'type') return
    // TypeScript drops an import whose names are never used as values, so there only a use counts.
    const isKept = !this.#isTypeScript
    if (isKept || node.specifiers.length === 0) this.#package(node, from)
    for (const one of node.specifiers) {
      if (one.type === 'ImportSpecifier' && one.importKind === 'type') continue
      const name =
        one.type === 'ImportNamespaceSpecifier'
          ? from
          : `${from}#${one.type === 'ImportSpecifier' ? nameOf(one.imported) : 'default'}`
      if (isKept && name !== from) this.#add(one, 'export', name)
      else this.#imports.set(one.local.name, name)
    }
  }

  /** `export … from`. */
  #passedOn(node: Node & { type: 'ExportNamedDeclaration' | 'ExportAllDeclaration' }): void {
    const from = node.source?.value
    if (!from || !isHostPackage(from) || node.exportKind === 'type') return
    this.#package(node, from)
    for (const one of node.type === 'ExportNamedDeclaration' ? node.specifiers : []) {
      // In TypeScript it may be a type, of which no host has an export.
      const isGuess = this.#isTypeScript
      if (one.exportKind !== 'type') this.#add(one, 'export', `${from}#${nameOf(one.local)}`, { isGuess })
    }
  }

  /** `const { run } = ctx.shell`. With a default, the code expects that it may not be there. */
  #taken(property: Node, object: Node): void {
    if (property.type !== 'Property') return
    const guard = property.value.type === 'AssignmentPattern' ? 'tested' : undefined
    const module = this.#moduleOf(object)
    if (module) this.#add(property, 'export', `${module}#${nameOf(property)}`, { guard })
    else this.#method(property, object, nameOf(property), { guard })
  }

  get #isTypeScript(): boolean {
    return /\.[cm]?tsx?$/.test(this.#file.path)
  }

  #package(node: Node, specifier: string | undefined): void {
    if (specifier && isHostPackage(specifier))
      this.#add(node, 'package', specifier, node.type === 'ImportExpression' ? { guard: 'optional' } : {})
  }

  #identifier(node: Node & { name: string }): void {
    const [parent] = this.#ancestors
    const isLabel =
      parent &&
      !Reflect.get(parent, 'computed') &&
      !Reflect.get(parent, 'shorthand') &&
      [Reflect.get(parent, 'key'), Reflect.get(parent, 'property')].includes(node)
    const imported = this.#imports.get(node.name)
    if (!imported || isLabel || this.#bindings.find(node)) return
    this.#add(node, 'package', imported.split('#')[0])
    if (imported.includes('#')) this.#add(node, 'export', imported)
  }

  /** The host's module that an expression holds, as a namespace or from `require`. */
  #moduleOf(expression: Node): string | undefined {
    const node = this.#bindings.valueOf(expression)
    if (node.type === 'Identifier')
      return this.#bindings.find(node) ? undefined : this.#imports.get(node.name)?.match(/^[^#]*$/)?.[0]
    // Any function: a bundle may have renamed `require`.
    const specifier =
      node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.arguments.length === 1
        ? literalText(node.arguments[0])
        : undefined
    return specifier &&
      isHostPackage(specifier) &&
      (this.#file.side === 'page' || nameOf(Reflect.get(node, 'callee')) === 'require')
      ? specifier
      : undefined
  }

  #member(node: MemberExpression): void {
    const [call, ...above] = this.#outward(node)
    const isCalled = call?.type === 'CallExpression' && bare(call.callee) === node
    const guard = (isCalled ? call.optional : isLookedAt(node, call)) ? 'tested' : undefined
    const module = this.#moduleOf(node.object)
    if (module && nameOf(node) !== 'default') return this.#add(node, 'export', `${module}#${nameOf(node)}`, { guard })
    const shape = isCalled && !call.arguments.some(({ type }) => type === 'SpreadElement')
    const [user] = above
    const isTakenAsValue =
      user?.type === 'MemberExpression'
        ? !/^(then|catch|finally)$/.test(nameOf(user) ?? '')
        : user?.type === 'ForOfStatement' ||
          user?.type === 'SpreadElement' ||
          (user?.type === 'VariableDeclarator' && user.id.type !== 'Identifier')
    this.#method(node, node.object, nameOf(node), {
      guard,
      call: shape ? { arguments: call.arguments.length, isTakenAsValue } : undefined,
    })
  }

  #outward(node: Node): Node[] {
    return this.#ancestors.slice(0, 8).filter((one) => !isWrapper(one) && one !== node)
  }

  #method(node: Node, object: Node, name: string | undefined, more: Partial<Use>): void {
    const service = this.#bindings.serviceOf(object)
    if (service) this.#add(node, 'method', name ? `${service.name}.${name}` : `${service.name}.`, more)
  }

  #call(node: CallExpression): void {
    const callee = bare(node.callee)
    const [first, second] = node.arguments
    const bindings = this.#bindings
    const define = (kind: Kind, name: string | undefined): unknown => name && this.#usage.defined.add(`${kind} ${name}`)
    if (callee.type === 'Super') return void define('service', bindings.textOf(second))
    if (callee.type !== 'MemberExpression') return this.#package(node, this.#moduleOf(node))
    const verb = nameOf(callee) ?? ''
    const holder = bindings.serviceOf(callee.object)?.name ?? nameOf(callee.object)
    const isContext = /^(on|once|inject|get)$/.test(verb) && bindings.isContext(callee.object)
    if (DISPATCH.test(verb)) for (const one of [first, second]) define('event', bindings.textOf(one))
    else if (verb === 'provide') define('service', bindings.textOf(first))
    else if (verb === 'on' || verb === 'once') {
      const name = bindings.textOf(first)
      if (isContext || name?.includes('/')) this.#add(node, 'event', name, { isGuess: !isContext })
    } else if (holder === 'slots' && first && (verb === 'inject' || verb === 'register')) {
      this.#add(node, 'slot', bindings.textOf(verb === 'inject' ? first : bindings.propertyOf(first, 'name')))
      const children = bindings.propertyOf(first, 'children')
      for (const child of children?.type === 'ObjectExpression' ? children.properties : [])
        define('slot', nameOf(child))
    } else if (verb === 'inject' && (isContext || first?.type === 'ArrayExpression') && second) {
      for (const one of this.#listed(first)) this.#add(one.node, 'service', one.name, { guard: 'optional' })
    } else if (verb === 'get' && isContext && bindings.textOf(first)) {
      this.#add(node, 'service', bindings.textOf(first), { guard: 'optional', isGuess: true })
    } else if (verb === 'append' && /session$/i.test(holder ?? '') && second && this.#file.side === 'host') {
      this.#add(node, 'session event', bindings.textOf(first))
    }
  }

  /** `export const inject = [...]`, and the same as a property or an assignment. */
  #injectList(node: Node): void {
    const [name, value] =
      node.type === 'VariableDeclarator'
        ? [node.id, node.init]
        : node.type === 'AssignmentExpression'
          ? [node.left, node.right]
          : node.type === 'ExportSpecifier'
            ? [node.exported, node.local]
            : node.type === 'Property' || node.type === 'PropertyDefinition'
              ? [node, node.value]
              : []
    if (nameOf(name) !== 'inject') return
    const list =
      value?.type === 'ArrowFunctionExpression' && value.params.length === 0 && value.body.type === 'Identifier'
        ? value.body
        : value
    // Elsewhere the name is also given to things of other kinds, such as a slot's props.
    const isPlugins =
      node.type === 'ExportSpecifier' ||
      (node.type === 'PropertyDefinition' && node.static) ||
      (node.type === 'VariableDeclarator' && this.#ancestors[1]?.type === 'ExportNamedDeclaration')
    if (!list || (!isPlugins && this.#bindings.valueOf(list).type !== 'ArrayExpression')) return
    // One that is passed on from another file is read there.
    if (node.type === 'ExportSpecifier' && nameOf(list) === 'inject' && !this.#bindings.find(list)) return
    for (const one of this.#listed(list)) this.#add(one.node, 'service', one.name)
  }

  /** The services of a list, or of a table by name. What cannot be read has no name. */
  #listed(expression: Node | null | undefined): { node: Node; name: string | undefined }[] {
    if (!expression) return []
    const list = this.#bindings.valueOf(expression)
    if (list.type !== 'ArrayExpression' && list.type !== 'ObjectExpression')
      return [{ node: expression, name: undefined }]
    const items: (Node | null)[] = list.type === 'ArrayExpression' ? list.elements : list.properties
    return items.flatMap((node) => {
      if (node?.type === 'SpreadElement') return this.#listed(node.argument)
      return node ? { node, name: node.type === 'Property' ? nameOf(node) : this.#bindings.textOf(node) } : []
    })
  }
}

/** Whether the code only asks if it is there. */
function isLookedAt(node: Node, parent: Node | undefined): boolean {
  if (parent?.type === 'IfStatement' || parent?.type === 'ConditionalExpression') return bare(parent.test) === node
  return (
    /^(Unary|Logical|Binary)Expression$/.test(parent?.type ?? '') ||
    (parent?.type === 'MemberExpression' && parent.optional)
  )
}
