import { type Node, visitorKeys } from 'oxc-parser'

/** Visits `node` and all below it, each with its ancestors, nearest first. `false` skips a node's children. */
export function walk(node: Node, visit: (node: Node, ancestors: Node[]) => unknown, ancestors: Node[] = []): void {
  if (visit(node, ancestors) === false) return
  ancestors.unshift(node)
  for (const key of visitorKeys[node.type] ?? []) {
    const children = Reflect.get(node, key) as Node | (Node | null)[] | null
    if (Array.isArray(children)) {
      for (const child of children) if (child) walk(child, visit, ancestors)
    } else if (children) {
      walk(children, visit, ancestors)
    }
  }
  ancestors.shift()
}

const WRAPPER =
  /^(TS(As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion|ChainExpression|ParenthesizedExpression)$/

export function isWrapper(node: Node): boolean {
  return WRAPPER.test(node.type)
}

/** The expression without casts and brackets. */
export function bare(node: Node): Node {
  return isWrapper(node) ? bare(Reflect.get(node, 'expression')) : node
}

export function literalText(node: Node | null | undefined): string | undefined {
  const inner = node && bare(node)
  if (inner?.type === 'Literal') return typeof inner.value === 'string' ? inner.value : undefined
  return inner?.type === 'TemplateLiteral' && inner.expressions.length === 0
    ? (inner.quasis[0]?.value.cooked ?? undefined)
    : undefined
}

/** What a variable, a member or a property is called, if the code says so outright. */
export function nameOf(node: Node | null | undefined): string | undefined {
  const inner = node && bare(node)
  if (inner?.type === 'Identifier' || inner?.type === 'PrivateIdentifier') return inner.name
  if (inner?.type === 'MemberExpression') return inner.computed ? literalText(inner.property) : nameOf(inner.property)
  if (inner && 'key' in inner && 'computed' in inner) return inner.computed ? literalText(inner.key) : nameOf(inner.key)
  return literalText(inner)
}

export function isFunction(node: Node): node is Node & { params: Node[] } {
  return /^(Function(Declaration|Expression)|ArrowFunctionExpression)$/.test(node.type)
}
