import type { Finding } from '../report/finding.ts'
import type { Evidence } from './evidence.ts'
import { type Problem, type Rule, failedSteps } from './rule.ts'

/** Evidence that this machine or host does not let dsh-dev gather, and why. */
export interface Gap {
  keys: (keyof Evidence)[]
  reason: string
}

/** Holds evidence against rules. A title is "ok" only if each of its rules was judged, and none found anything. */
export function judge(
  rules: Rule[],
  gathered: Partial<Evidence>,
  gaps: Gap[] = [],
  whyAbsent = 'It needs what failed above.',
): Finding[] {
  const evidence = { steps: [], ...gathered } as Evidence
  const isInGap = (rule: Rule, { keys }: Gap): boolean => rule.needs.some((key) => keys.includes(key))
  const blind = rules.filter((rule) => gaps.some((gap) => isInGap(rule, gap)))
  const unreached = rules.filter((rule) => !blind.includes(rule) && rule.needs.some((key) => !evidence[key]))
  const judged = rules.filter((rule) => !blind.includes(rule) && !unreached.includes(rule))

  const hasRule = (code: string): boolean => judged.some((rule) => rule.code === code && rule.needs.includes('steps'))
  const found = [
    ...judged.flatMap((rule) => rule.judge(evidence).map((problem) => findingOf(problem, rule))),
    ...failedSteps(evidence.steps, (code) => !hasRule(code)).map((problem) =>
      findingOf(problem, { code: problem.code, title: '', severity: 'error', help: '' }),
    ),
  ]
  const notOk = new Set([...found.map(({ name }) => name), ...[...blind, ...unreached].map(({ title }) => title)])
  return [
    ...passesOf(judged, evidence).filter(({ name }) => !notOk.has(name)),
    ...withoutRepeats(found),
    ...gaps.map((gap): Finding => {
      const affected = blind.filter((rule) => isInGap(rule, gap))
      return { ...notChecked('Not checked', affected, gap.reason), isMachinesFault: true }
    }),
    ...(unreached.length > 0 ? [notChecked('The rest', unreached, whyAbsent)] : []),
  ]
}

function findingOf(problem: Problem, rule: Pick<Rule, 'code' | 'title' | 'severity' | 'help'>): Finding {
  const { message, place, fix = rule.help.replaceAll('`', '"'), severity = rule.severity, title = rule.title } = problem
  return {
    name: title,
    status: severity === 'error' ? 'fail' : 'warn',
    detail: message,
    fix,
    code: rule.code,
    ...place,
    ...(problem.isMachinesFault && { isMachinesFault: true }),
  }
}

function passesOf(rules: Rule[], evidence: Evidence): Finding[] {
  const ofSteps = evidence.steps.flatMap(({ title, detail }): Finding[] =>
    detail ? [{ name: title, status: 'ok', detail }] : [],
  )
  const ofRules = rules.flatMap((rule) =>
    (rule.passes?.(evidence) ?? []).map(({ message, title = rule.title, ...rest }): Finding => ({
      name: title,
      status: 'ok',
      detail: message,
      ...rest,
    })),
  )
  return [...ofSteps, ...ofRules]
}

/** The same fault shows in each boot and each language. */
function withoutRepeats(findings: Finding[]): Finding[] {
  const same = Map.groupBy(findings, ({ code, status, detail }) => `${code} ${status} ${detail}`)
  return [...same.values()].flatMap((group) => group.slice(0, 1))
}

function notChecked(name: string, rules: Rule[], reason: string): Finding {
  const titles = [...new Set(rules.map(({ title }) => title))]
  const list = titles.length > 0 ? ` Not checked: ${titles.join(', ')}.` : ''
  return { name, status: 'skipped', detail: reason + list, notChecked: rules.map(({ code }) => code) }
}
