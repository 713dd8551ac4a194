import type { Node } from 'oxc-parser'
import { bare, isFunction, literalText, nameOf, walk } from '../../util/syntax.ts'

interface Binding {
  scope: Node
  value?: Node | undefined
  /** It is this property of `value`. */
  property?: string | undefined
  /** Set if it is the first parameter of a function. */
  firstParameterOf?: { owner: Node; parent: Node | undefined }
  typeName?: string | undefined
}

/** How many variables and properties are followed in a row. Declarations may refer to each other in a circle. */
const MAX_DEPTH = 8

/** What the names in one file stand for, as far as declarations say. */
export class Bindings {
  readonly #byName = new Map<string, Binding[]>()
  /** The local names of what the file offers as `apply`. */
  readonly #applyNames = new Set(['apply'])
  readonly #imported: (name: string) => string | undefined
  readonly #program: Node

  constructor(program: Node, imported: (name: string) => string | undefined) {
    this.#imported = imported
    this.#program = program
    walk(program, (node, ancestors) => this.#collect(node, ancestors))
  }

  #collect(node: Node, ancestors: Node[]): void {
    const add = (name: string | undefined, binding: Binding): void => {
      if (!name) return
      const known = this.#byName.get(name)
      if (known) known.push(binding)
      else this.#byName.set(name, [binding])
    }
    if (isFunction(node)) {
      for (const [at, param] of node.params.entries()) {
        const typeName = nameOf(Reflect.get(param, 'typeAnnotation')?.typeAnnotation?.typeName)
        add(nameOf(param), {
          scope: node,
          typeName,
          ...(at === 0 && { firstParameterOf: { owner: node, parent: ancestors[0] } }),
        })
      }
    } else if (node.type === 'VariableDeclarator') {
      const scope = ancestors.find((one) => /^(BlockStatement|Program|For\w*Statement)$/.test(one.type)) ?? node
      const value = node.init ?? undefined
      if (node.id.type !== 'ObjectPattern') return add(nameOf(node.id), { scope, value })
      for (const one of node.id.properties)
        if (one.type === 'Property') add(nameOf(one.value), { scope, value, property: nameOf(one) })
    } else if (node.type === 'ExportSpecifier' && nameOf(node.exported) === 'apply') {
      this.#applyNames.add(nameOf(node.local) ?? '')
    } else if (node.type === 'Property' && nameOf(node) === 'apply') {
      const value = node.value.type === 'ArrowFunctionExpression' ? node.value.body : node.value
      this.#applyNames.add(nameOf(value) ?? '')
    } else if (node.type === 'AssignmentExpression' && nameOf(node.left) === 'apply') {
      this.#applyNames.add(nameOf(node.right) ?? '')
    }
  }

  /** The declaration of an identifier: the one in the innermost scope around it. */
  find(node: Node): Binding | undefined {
    if (node.type !== 'Identifier') return undefined
    const visible = this.#byName
      .get(node.name)
      ?.filter(({ scope }) => scope.start <= node.start && node.end <= scope.end)
    const sizeOfScope = ({ scope }: Binding): number => scope.end - scope.start
    return visible?.toSorted((a, b) => sizeOfScope(a) - sizeOfScope(b))[0]
  }

  /** Follows variables and the properties of object literals to the expression that gives the value. */
  valueOf(expression: Node, depth = 0): Node {
    const node = bare(expression)
    const binding = this.find(node)
    if (depth > MAX_DEPTH) return node
    if (binding?.value && !binding.property) return this.valueOf(binding.value, depth + 1)
    const property =
      node.type === 'MemberExpression' ? this.propertyOf(node.object, nameOf(node), depth + 1) : undefined
    return property ? this.valueOf(property, depth + 1) : node
  }

  propertyOf(object: Node, name: string | undefined, depth = 0): Node | undefined {
    const value = this.valueOf(object, depth)
    const found = value.type === 'ObjectExpression' ? value.properties.find((one) => nameOf(one) === name) : undefined
    return found?.type === 'Property' ? found.value : undefined
  }

  textOf(expression: Node | null | undefined, depth = 0): string | undefined {
    const value = expression && depth < MAX_DEPTH ? this.valueOf(expression) : undefined
    const joined = (parts: (string | undefined)[]): string | undefined =>
      parts.includes(undefined) ? undefined : parts.join('')
    if (value?.type === 'BinaryExpression' && value.operator === '+')
      return joined([value.left, value.right].map((part) => this.textOf(part, depth + 1)))
    if (value?.type === 'TemplateLiteral')
      return joined(
        value.quasis.flatMap(({ value: { cooked }, tail }, at) => [
          cooked ?? undefined,
          tail ? '' : this.textOf(value.expressions[at], depth + 1),
        ]),
      )
    return value?.type === 'Identifier' && !this.find(value) ? this.#imported(value.name) : literalText(value)
  }

  /** The text of a constant at the top of the file. */
  constant(name: string): string | undefined {
    return literalText(
      this.#byName.get(name)?.find(({ scope, property }) => scope === this.#program && !property)?.value,
    )
  }

  /** Whether it is a Cordis context: by its name, its type, or the function that it was given to. */
  isContext(expression: Node): boolean {
    const node = this.valueOf(expression)
    if ([expression, node].some((one) => /ctx$|^root$/i.test(nameOf(one) ?? ''))) return true
    const { firstParameterOf, typeName = '' } = this.find(node) ?? {}
    const { owner, parent } = firstParameterOf ?? {}
    if (/^(Client|Host)?Context$/.test(typeName)) return true
    if (!owner || !parent) return false
    if (parent.type === 'CallExpression')
      return (
        /^(inject|plugin)$/.test(nameOf(parent.callee) ?? '') &&
        parent.arguments.some((one) => one.type === 'ArrayExpression')
      )
    const name = nameOf(Reflect.get(owner, 'id')) ?? nameOf(parent.type === 'VariableDeclarator' ? parent.id : parent)
    return parent.type === 'ExportDefaultDeclaration' || this.#applyNames.has(name ?? '')
  }

  /** The service that an expression gives: `ctx.tools`, `ctx.get('tools')`, or a variable that holds either. */
  serviceOf(expression: Node): { name: string; isAskedFor: boolean } | undefined {
    const node = this.valueOf(expression)
    const callee = node.type === 'CallExpression' ? bare(node.callee) : undefined
    if (
      node.type === 'CallExpression' &&
      callee?.type === 'MemberExpression' &&
      nameOf(callee) === 'get' &&
      this.isContext(callee.object)
    ) {
      const name = this.textOf(node.arguments[0])
      return name ? { name, isAskedFor: true } : undefined
    }
    // `ctx.tools`, or `const { tools } = ctx`.
    const binding = this.find(node)
    const holder = node.type === 'MemberExpression' ? node.object : binding?.value
    const name = node.type === 'MemberExpression' ? nameOf(node) : binding?.property
    return holder && name && this.isContext(holder) ? { name, isAskedFor: false } : undefined
  }
}
