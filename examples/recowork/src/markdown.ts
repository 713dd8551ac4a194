import type { ListItem, Nodes, RootContent, Table } from 'mdast'
import { remark } from 'remark'
import frontmatter from 'remark-frontmatter'
import gfm from 'remark-gfm'

/** A paragraph, a list's item or a table's row. */
export interface Point {
  /** Those that it stands under, the outermost first, without the document's title. */
  headings: string[]
  /** The items that it is nested in. */
  parents: string[]
  cells: string[]
  /** A row's table has these at the top. */
  columns?: string[]
  isProse?: boolean
}

type Row = Omit<Point, 'headings'>

/** With one tilde, as in `3~5`, people write a range. */
const parser = remark().use(frontmatter).use(gfm, { singleTilde: false })
/** Any other word in angle brackets is more likely the author's, as in `List<T>`. */
const TAG = /<\/?(a|b|code|details|div|em|i|img|kbd|mark|p|span|strong|sub|summary|sup|u)(\s[^>]*)?\/?>/gi
const BOLD_DEPTH = 7

function textOf(node: Nodes): string {
  if (node.type === 'delete') return ''
  if (node.type === 'break') return ' '
  if ('children' in node) return node.children.map(textOf).join('')
  if (node.type !== 'html') return 'value' in node ? node.value : ''
  return node.value
    .replace(/<!--[^]*?(-->|$)/g, '')
    .replace(/<br\s*\/?>/gi, ' ')
    .replace(TAG, '')
}

/** Chinese has no space where a line was wrapped. */
function lineOf(node: Nodes): string {
  return textOf(node)
    .replace(/(?<=[\p{sc=Han}，。、；：])\r?\n(?=\p{sc=Han})/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
}

/** A row whose longest cell is struck out is gone, though its number and owner still stand. */
function rowsOfTable({ children: [head, ...rows] }: Table): Row[] {
  const lengthOf = ({ position }: Nodes): number => (position?.end.offset ?? 0) - (position?.start.offset ?? 0)
  return rows.flatMap(({ children: cells }) => {
    const [longest] = cells.flatMap(({ children }) => children).toSorted((a, b) => lengthOf(b) - lengthOf(a))
    const isStruck =
      longest?.type === 'delete' && cells.some(({ children }) => children.length === 1 && children[0] === longest)
    return isStruck ? [] : { parents: [], cells: cells.map(lineOf), columns: head?.children.map(lineOf) }
  })
}

/** An item that has items of its own is told as their parent. */
function rowsOfItem({ children, checked }: ListItem, ticked: Ticked): Row[] {
  const text = children
    .flatMap((child) => (child.type === 'paragraph' ? lineOf(child) : []))
    .join(' ')
    .trim()
  const isDone = (checked && ticked === 'drop') || (!text && children[0]?.type === 'paragraph')
  // Below one that is done, only a box that is still empty counts.
  const inner = children
    .flatMap((child): Nodes[] => (child.type === 'list' ? child.children : child.type === 'paragraph' ? [] : [child]))
    .filter((child) => !isDone || (child.type === 'listItem' && child.checked === false))
    .flatMap((child) => rowsOf(child, ticked))
  if (isDone || !text) return inner
  return inner.length > 0
    ? inner.map((row) => ({ ...row, parents: [text, ...row.parents] }))
    : [{ parents: [], cells: [text] }]
}

type Ticked = 'drop' | 'keep'

function rowsOf(node: Nodes, ticked: Ticked): Row[] {
  if (node.type === 'paragraph' || node.type === 'html')
    return lineOf(node) ? [{ parents: [], cells: [lineOf(node)], isProse: true }] : []
  if (node.type === 'table') return rowsOfTable(node)
  if (node.type === 'listItem') return rowsOfItem(node, ticked)
  return 'children' in node ? node.children.flatMap((child) => rowsOf(child, ticked)) : []
}

/** A paragraph that is all bold, with a list or a table after it, is a subhead. */
function depthOf(block: RootContent, next: RootContent | undefined): number | undefined {
  if (block.type === 'heading') return block.depth
  const isBold =
    block.type === 'paragraph' &&
    block.children[0]?.type === 'strong' &&
    lineOf(block).replace(/[:：]$/, '') === lineOf(block.children[0]).replace(/[:：]$/, '')
  return isBold && (next?.type === 'list' || next?.type === 'table') ? BOLD_DEPTH : undefined
}

/**
 * Without comments, code blocks, and what is struck out. A subhead with nothing under it is a point itself. In a
 * document that has only its title, all stands under one empty heading.
 */
export function pointsOf(markdown: string, ticked: Ticked): Point[] {
  const blocks = parser.parse(markdown).children
  const [first, second] = blocks.filter((block) => block.type === 'heading' && block.depth === 1)
  const title = second ? undefined : first
  const isPlain = blocks.every((block, at) => block === title || depthOf(block, blocks[at + 1]) === undefined)
  let above: { depth: number; text: string }[] = []
  return blocks.flatMap((block, at) => {
    const points = (rows: Row[]): Point[] =>
      rows
        .filter(({ cells }) => cells.some(Boolean))
        .map((row) => ({ ...row, headings: isPlain ? [''] : above.map(({ text }) => text) }))
    const next = blocks[at + 1]
    const level = depthOf(block, next)
    if (level === undefined) return points(rowsOf(block, ticked))
    above = above.filter(({ depth }) => depth < level)
    const isBare = above.length > 0 && (!next || (next.type === 'heading' && next.depth <= level))
    const own = isBare ? points([{ parents: [], cells: [lineOf(block)] }]) : []
    if (block !== title) above.push({ depth: level, text: lineOf(block).replace(/\s*[:：]$/, '') })
    return own
  })
}
