import { isDeepStrictEqual } from 'node:util'
import { type Row, parseRows } from '../../host/rows.ts'
import { DevError, badInput } from '../../util/errors.ts'
import { parseYamlDocument, yamlText } from '../../util/yaml.ts'
import { isSeq } from '../../vendor/yaml.ts'

/** Each program that manages a block has its name on the markers, so several can share a file. */
export const INSTALLER = 'dsh-dev'

/** A patch file cut at the managed block. Without one, all of it is `before`. */
interface Parts {
  before: string
  block?: string
  after: string
}

function split(text: string, path: string, owner: string): Parts {
  const marker = new RegExp(String.raw`(?<=^\uFEFF?|\n)[ \t]*# (>>>|<<<) ${owner} (?:.* )?\1[ \t]*(?:\r?\n|$)`, 'g')
  const markers = [...text.matchAll(marker)]
  const [begin, end] = markers
  if (!begin) return { before: text, after: '' }
  if (markers.length !== 2 || begin[1] !== '>>>' || end?.[1] !== '<<<') {
    throw badInput(
      'DAMAGED_BLOCK',
      `${path} does not have exactly one "# >>> ${owner}" line followed by one "# <<< ${owner}" line.`,
      'Put back the missing marker, or delete what is left of the block.',
    )
  }
  const stop = end.index + end[0].length
  return { before: text.slice(0, begin.index), block: text.slice(begin.index, stop), after: text.slice(stop) }
}

/** The rows between the markers, as they stand in the file. */
export function rowsInBlock(text: string, path: string, owner: string = INSTALLER): Row[] {
  const { block = '' } = split(text, path, owner)
  return parseRows(/^\s*\{/m.test(block) && !/^\s*- /m.test(block) ? `[\n${block}\n]` : block, path)
}

/** The file with the two marker lines gone, and what was between them left. */
export function withoutMarkers(text: string, path: string): string {
  const { before, block = '', after } = split(text, path, INSTALLER)
  return (
    before +
    block
      .split(/(?<=\n)/)
      .slice(1, -1)
      .join('') +
    after
  )
}

/** The file without the managed block. If no row is left, `[]` takes its place: DSH refuses an empty file. */
export function withoutBlock(text: string, path: string, owner: string = INSTALLER): string {
  const { before, block, after } = split(text, path, owner)
  if (block === undefined) return text
  const hasRows = isSeq(parseYamlDocument(before + after, path).contents)
  return before + (hasRows ? '' : `[]${lineEnding(text)}`) + after
}

/** The file with `rows` as its managed block. No byte outside the block changes, except for a `[]`. */
export function withBlock(text: string, rows: Row[], path: string, owner: string = INSTALLER): string {
  const { before, block, after } = split(text, path, owner)
  const own = before + after
  // Parsed whole first, so that an error has the line number that the user sees.
  parseYamlDocument(text, path)
  const ownRows = parseRows(own, path)
  const { style, margin, ...top } = layoutOf(own, path)
  const eol = lineEnding(text)
  const body = style === 'flow' ? rows.map((row) => `${yamlText(row, 'flow').trimEnd()},\n`).join('') : yamlText(rows)
  const begin = `# >>> ${owner} (managed block: put your own rows after it) >>>`
  const rendered = `${begin}\n${body.replace(/(?<=^|\n)(?!$)/g, margin)}# <<< ${owner} <<<\n`.replaceAll('\n', eol)

  const atTop = top.before + (/(^|^\uFEFF|\n)$/.test(top.before) ? '' : eol) + rendered + top.after
  const candidates = block === undefined ? [atTop] : [before + rendered + after, atTop]
  const result = candidates.find((candidate) => holdsBoth(candidate, ownRows, parseRows(yamlText(rows), path)))
  if (result !== undefined) return result
  throw badInput(
    'BAD_PATCH',
    `${owner} found no safe place for its block in ${path}.`,
    'Write it as a plain list, one "- " a row.',
  )
}

interface Layout extends Parts {
  style: 'block' | 'flow'
  margin: string
}

/** Where a new block goes: ahead of the user's rows, so that theirs win. */
function layoutOf(own: string, path: string): Layout {
  const list = parseYamlDocument(own, path).contents
  const cut = (start: number, end = start): Parts => ({ before: own.slice(0, start), after: own.slice(end) })
  if (!isSeq(list)) return { style: 'block', margin: '', ...cut(own.length) }
  const [start, end] = list.range
  const lineStart = own.slice(0, start).replace(/[ \t]*$/, '').length
  if (!list.flow) {
    // A comment just above the first row is about that row, and stays with it.
    const comments = /(?<=^|^\uFEFF|\n)(?:[ \t]*#.*\r?\n)*$/.exec(own.slice(0, lineStart))?.[0] ?? ''
    return { style: 'block', margin: own.slice(lineStart, start), ...cut(lineStart - comments.length) }
  }
  if (!/^\[\s*\]$/.test(own.slice(start, end))) return { style: 'flow', margin: '  ', ...cut(start + 1) }
  const restOfLine = /^[ \t]*(\r?\n)?/.exec(own.slice(end))?.[0] ?? ''
  return { style: 'block', margin: '', ...cut(lineStart, end + restOfLine.length) }
}

/** Whether `text` reads as the user's rows, unchanged, with ours together among them. */
function holdsBoth(text: string, own: Row[], ours: Row[]): boolean {
  try {
    const rows = parseRows(text, '')
    return rows.some((_row, at) => {
      return (
        isDeepStrictEqual(rows.slice(at, at + ours.length), ours) &&
        isDeepStrictEqual(rows.toSpliced(at, ours.length), own)
      )
    })
  } catch (error) {
    if (error instanceof DevError) return false
    throw error
  }
}

function lineEnding(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n'
}
