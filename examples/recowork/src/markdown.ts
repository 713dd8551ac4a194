import type { Nodes } from 'mdast'
import { remark } from 'remark'
import frontmatter from 'remark-frontmatter'
import gfm from 'remark-gfm'

/** A paragraph, a list's item or a table's row. */
export interface Point {
  /** Those that it stands under, the outermost first, without the document's title. */
  headings: string[]
  cells: string[]
}

const parser = remark().use(frontmatter).use(gfm)

function textOf(node: Nodes): string {
  if (node.type === 'delete') return ''
  if (node.type === 'break') return ' '
  if ('children' in node) return node.children.map(textOf).join('')
  return 'value' in node ? node.value.replace(node.type === 'html' ? /<!--[^]*?(-->|$)/g : /$^/, '') : ''
}

/** Chinese has no space where a line was wrapped. */
function lineOf(node: Nodes): string {
  return textOf(node)
    .replace(/(?<=[\p{sc=Han}，。、；：])\r?\n(?=\p{sc=Han})/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
}

function rowsOf(node: Nodes): string[][] {
  if (node.type === 'paragraph' || node.type === 'html') return [[lineOf(node)]]
  if (node.type === 'table') return node.children.slice(1).map((row) => row.children.map(lineOf))
  if (node.type === 'listItem' && node.checked) return []
  return 'children' in node ? node.children.flatMap(rowsOf) : []
}

/** Without comments, code blocks, and what is ticked off or struck out. A subhead with nothing under it is a point itself. */
export function pointsOf(markdown: string): Point[] {
  const blocks = parser.parse(markdown).children
  const [first, second] = blocks.filter((block) => block.type === 'heading' && block.depth === 1)
  const title = second ? undefined : first
  let above: { depth: number; text: string }[] = []
  return blocks.flatMap((block, at) => {
    const points = (rows: string[][]): Point[] =>
      rows.filter((cells) => cells.some(Boolean)).map((cells) => ({ headings: above.map(({ text }) => text), cells }))
    if (block.type !== 'heading') return points(rowsOf(block))
    above = above.filter(({ depth }) => depth < block.depth)
    const next = blocks[at + 1]
    const isBare = above.length > 0 && (!next || (next.type === 'heading' && next.depth <= block.depth))
    const own = isBare ? points([[lineOf(block)]]) : []
    if (block !== title) above.push({ depth: block.depth, text: lineOf(block).replace(/^\d+[.、)]\s*|\s*[:：]$/g, '') })
    return own
  })
}
