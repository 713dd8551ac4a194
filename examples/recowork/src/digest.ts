import type { Section } from './api.ts'
import { type Point, pointsOf } from './markdown.ts'

/** A heading of one of these names, with or without a number before it and a count or a remark after. */
function named(names: string): RegExp {
  return new RegExp(String.raw`^(\d+(\.\d+)*[.、)]?\s*)?(${names})\s*([(（].*[)）])?$`, 'i')
}

const PLACEHOLDER = /^(To fill|待填写)\s*([:：]|$)|^(To be completed|待补充)[.。]?$/i
const STATUS = named('Current Status|当前状态')
const BLOCKED = named('Blocked Decisions|阻塞的决策')
const OPEN = named('(Open )?Questions|Question List|User Input Needed|待确认问题|问题清单|需要用户补充的信息')
/** What documents start out with. */
const BOILERPLATE = named('Conclusion First|Related References|Change Log|结论在前|关联引用|变更记录')
const WRAPPER = named('Body|正文')

const DONE = 'Resolved|Answered|已解决|已确认'
const SETTLED_HEADING = named(`(${DONE}|Closed|已关闭)( Questions| Items|的?问题)?`)
const SETTLED_MARK = new RegExp(
  String.raw`^[^\p{L}\d]*(${DONE})\s*($|[:：.。)）\]】—-]|\d)|[(（[【—-]\s*(${DONE})[^\p{L}]*$`,
  'iu',
)
/** These are also answers, as to whether a roof is open. */
const CLOSED = /^[^\p{L}]*(Closed|Done|已关闭|已完成)[^\p{L}]*$/iu

/** What someone has filled in. */
export function filledPoints(markdown: string, ticked: 'drop' | 'keep' = 'keep'): Point[] {
  return pointsOf(markdown, ticked)
    .filter(
      ({ headings, cells }) => !headings.some((one) => BOILERPLATE.test(one)) && !PLACEHOLDER.test(cells[0] ?? ''),
    )
    .map((point) => ({ ...point, headings: point.headings.filter((one) => !WRAPPER.test(one)) }))
}

/** With the subheads between it and the heading at `depth`, and the items that it is in. */
function textBelow({ headings, parents, cells }: Point, depth: number): string {
  const above = [...headings.slice(depth + 1), ...parents].filter(Boolean)
  return (
    above.map((one) => (/[?？:：.。]$/.test(one) ? `${one} ` : `${one}: `)).join('') + cells.filter(Boolean).join(' · ')
  )
}

function under(points: Point[], heading: RegExp): string[] {
  return points.flatMap((point) => {
    const depth = point.headings.findLastIndex((one) => heading.test(one))
    return depth < 0 ? [] : textBelow(point, depth)
  })
}

function isSettled({ headings, parents, cells, columns = [] }: Point): boolean {
  const status = cells[columns.findIndex((column) => /stat(us|e)|状态/i.test(column))]
  return (
    headings.some((one) => SETTLED_HEADING.test(one)) ||
    [...headings, ...parents, ...cells].some((one) => SETTLED_MARK.test(one)) ||
    CLOSED.test(status ?? '')
  )
}

/** All that is in the document of questions is one, whatever its heading, but for prose that asks nothing. */
export function questionsIn(points: Point[]): { blocking: string[]; open: string[] } {
  const unsettled = points.filter((point) => !isSettled(point))
  const open = unsettled.flatMap((point) => {
    const depth = point.headings.findLastIndex((one) => OPEN.test(one))
    const isAside = depth < 0 && point.isProse && !/[?？]/.test(textBelow(point, depth))
    return isAside || point.headings.some((one) => BLOCKED.test(one)) ? [] : textBelow(point, depth)
  })
  return { blocking: under(unsettled, BLOCKED), open }
}

/** Each under its own heading, and each cell with its column's, so that a non-goal is never taken for a goal. */
export function sectionsOf(brief: Point[]): Section[] {
  const points = brief.filter(({ headings }) => headings.length > 0 && !headings.some((one) => STATUS.test(one)))
  const labelled = ({ cells, columns = [] }: Point): string[] =>
    cells.map((cell, at) => (cell && columns[at] ? `${columns[at]}: ${cell}` : cell))
  return [...Map.groupBy(points, ({ headings }) => headings[0] ?? '')].map(([heading, own]) => ({
    heading,
    points: own.map((point) => textBelow({ ...point, cells: labelled(point) }, 0)),
  }))
}

/** The index's stage line; else the brief's status; else the unit of study that is under way. */
export function stageOf(index: Point[], brief: Point[], progress: Point[]): string | null {
  return (
    index.map(({ cells }) => /^(?:Current stage|当前阶段)\s*[:：]\s*(.+)/i.exec(cells[0] ?? '')?.[1]).find(Boolean) ??
    (under(brief, STATUS).join(' ') ||
      progress.find(({ cells }) => /^(In progress|进行中)$/i.test(cells[1] ?? ''))?.cells[0]) ??
    null
  )
}
