import type { Section } from './api.ts'
import { type Point, pointsOf } from './markdown.ts'

const PLACEHOLDER = /^(To fill|To be completed|待填写|待补充)\s*([:：]|$)/i
const STATUS = /^(Current Status|当前状态)$/i
const BLOCKED = /^(Blocked Decisions|阻塞的决策)$/i
const OPEN = /^(Questions|Question List|User Input Needed|待确认问题|问题清单|需要用户补充的信息)$/i
const SETTLED = /^(Resolved|Answered|Closed|已解决|已确认|已关闭)$/i
/** What documents start out with. */
const BOILERPLATE = /^(Conclusion First|Related References|Change Log|结论在前|关联引用|变更记录)$/i
const WRAPPER = /^(Body|正文)$/i

/** What someone has filled in. */
export function filledPoints(markdown: string): Point[] {
  return pointsOf(markdown)
    .filter(
      ({ headings, cells }) => !headings.some((one) => BOILERPLATE.test(one)) && !PLACEHOLDER.test(cells[0] ?? ''),
    )
    .map(({ headings, cells }) => ({ headings: headings.filter((one) => !WRAPPER.test(one)), cells }))
}

/** With the subheads between it and the heading at `depth`. */
function textBelow({ headings, cells }: Point, depth: number): string {
  return [...headings.slice(depth + 1), cells.filter(Boolean).join(' · ')].join(': ')
}

function under(points: Point[], heading: RegExp): string[] {
  return points.flatMap((point) => {
    const depth = point.headings.findLastIndex((one) => heading.test(one))
    return depth < 0 ? [] : textBelow(point, depth)
  })
}

export function questionsIn(points: Point[]): { blocking: string[]; open: string[] } {
  const unsettled = points.filter(({ headings, cells }) => ![...headings, ...cells].some((one) => SETTLED.test(one)))
  const others = unsettled.filter(({ headings }) => !headings.some((one) => BLOCKED.test(one)))
  return { blocking: under(unsettled, BLOCKED), open: under(others, OPEN) }
}

/** Each under its own heading, so that a non-goal is never taken for a goal. */
export function sectionsOf(brief: Point[]): Section[] {
  const points = brief.filter(({ headings }) => headings.length > 0 && !headings.some((one) => STATUS.test(one)))
  return [...Map.groupBy(points, ({ headings }) => headings[0] ?? '')].map(([heading, own]) => ({
    heading,
    points: own.map((point) => textBelow(point, 0)),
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
