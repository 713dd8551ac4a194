import type { Finding } from '../report/finding.ts'
import type { Evidence } from './evidence.ts'
import * as index from './index.ts'
import { type Gap, judge } from './judge.ts'
import type { Rule, Stage } from './rule.ts'

export const RULES: Rule[] = Object.values(index)

/** The order of a report's lines, by how their titles begin. Any other comes after these. */
const TITLE_ORDER = [
  'Manifest',
  'Dependencies',
  'DSH packages',
  'Pack',
  'Git install',
  'Peer ranges',
  'API',
  'Install',
  'Patch rows',
  'Start',
  'Config',
  'Baseline',
  'Skills',
  'Corpus',
  'Turns',
  'Later turns',
  'Prompt size',
  'call ',
  'Browser',
  'Slots',
  'Running',
  'Host log',
  'Unload',
  'Load again',
  'Steady prompt',
  'Restart',
  'Resume',
  'Saved settings',
  'Remove',
  'Files',
  'Profile headless',
  'Profile sdk',
]

const STATUS_ORDER: Finding['status'][] = ['ok', 'fail', 'warn', 'skipped']

/** Judges evidence by all the rules of a stage. */
export function judgeStage(stage: Stage, evidence: Partial<Evidence>, gaps: Gap[] = [], whyAbsent?: string): Finding[] {
  const rules = RULES.filter(({ stages }) => stages.includes(stage))
  return inReportOrder(judge(rules, evidence, gaps, whyAbsent))
}

export function inReportOrder(findings: Finding[]): Finding[] {
  const rank = ({ name }: Finding): number => {
    const at = TITLE_ORDER.findIndex((title) => name.startsWith(title))
    return at < 0 ? TITLE_ORDER.length : at
  }
  return findings.toSorted(
    (a, b) => rank(a) - rank(b) || STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status),
  )
}
