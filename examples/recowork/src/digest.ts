const PLACEHOLDER = /^(To fill|To be completed|待填写|待补充)/i
const STATUS_HEADING = /^(Current Status|当前状态)$/i
const BLOCKED_HEADING = /^(Blocked Decisions|阻塞的决策)$/i
/** What every brief starts out with. */
const BOILERPLATE_HEADING = /^(Conclusion First|Related References|Change Log|结论在前|关联引用|变更记录)$/i

const LONGEST_POINT = 240
const MOST_QUESTIONS = 10

/** The lines that someone has filled in, each with the heading that it stands under. */
function filledLines(markdown: string): { heading: string; text: string }[] {
  let heading = ''
  return markdown.split('\n').flatMap((line) => {
    heading = /^#{2,}\s+(.*)/.exec(line)?.[1]?.trim() ?? heading
    const text = line.trim().replace(/^([-*+]|\d+[.)])\s+(\[ \]\s+)?/, '')
    const isProse = heading !== '' && text !== '' && !/^(#|\||\[x\])/i.test(text) && !PLACEHOLDER.test(text)
    return isProse ? [{ heading, text: text.slice(0, LONGEST_POINT).toWellFormed() }] : []
  })
}

export function blockingQuestions(questions: string): string[] {
  return filledLines(questions)
    .filter(({ heading }) => BLOCKED_HEADING.test(heading))
    .slice(0, MOST_QUESTIONS)
    .map(({ text }) => text)
}

/** The first line of each of the first three sections that have one. */
export function briefPoints(brief: string): string[] {
  const lines = filledLines(brief).filter(
    ({ heading }) => !STATUS_HEADING.test(heading) && !BOILERPLATE_HEADING.test(heading),
  )
  return [...Map.groupBy(lines, ({ heading }) => heading).values()].slice(0, 3).flatMap(([first]) => first?.text ?? [])
}

/** The index's stage line; else the brief's status; else the unit of study that is under way. */
export function stageOf(index: string, brief: string, progress: string): string | null {
  const stage =
    /^>\s*(?:Current stage|当前阶段)\s*[:：]\s*(.+)/im.exec(index)?.[1] ??
    filledLines(brief).find(({ heading }) => STATUS_HEADING.test(heading))?.text ??
    /^\|([^|\n]+)\|\s*(?:In progress|进行中)\s*\|/im.exec(progress)?.[1]
  return stage?.trim().slice(0, LONGEST_POINT) ?? null
}
