import type { Place } from '../report/place.ts'
import type { Evidence } from './evidence.ts'

/** A part of a gate that gathers its own evidence. `package` is the part of `check` that needs no host. */
export type Stage = 'package' | 'api' | 'promises' | 'host' | 'surface' | 'corpus'

export type Severity = 'error' | 'warning'

/** What a rule has found. What it leaves out is taken from the rule. */
export interface Problem {
  message: string
  place?: Place | undefined
  fix?: string
  severity?: Severity
  title?: string
  isMachinesFault?: boolean
}

/** What to say under a title that has no problem. */
export interface Pass {
  message: string
  title?: string
  /** It passed by writing a file. */
  isNews?: true
}

export interface Rule<Needs extends keyof Evidence = keyof Evidence> {
  code: string
  severity: Severity
  waivable: boolean
  /** The table of docs/findings.md that lists it. */
  subject: 'api' | 'package' | 'running' | 'surface'
  stages: Stage[]
  /** The name of its line in a report. Rules may share one. */
  title: string
  /** For the manual: what it means, and what to do. */
  means: string
  help: string
  /** Without one of these it is not judged, and the report says so. */
  needs: Needs[]
  judge(evidence: Pick<Evidence, Needs>): Problem[]
  passes?(evidence: Pick<Evidence, Needs>): Pass[]
}

export function defineRule<Needs extends keyof Evidence>(rule: Rule<Needs>): Rule {
  return rule
}

/** A rule for the code of an error that stops a step, such as the build, in any command. */
export function defineStepFailure(rule: Pick<Rule, 'code' | 'waivable' | 'subject' | 'means' | 'help'>): Rule {
  return defineRule({
    ...rule,
    severity: 'error',
    stages: ['package', 'host', 'surface', 'corpus'],
    title: '',
    needs: ['steps'],
    judge: ({ steps }) => failedSteps(steps, (code) => code === rule.code),
  })
}

export function failedSteps(
  steps: Evidence['steps'],
  isWanted: (code: string) => boolean,
): (Problem & { code: string })[] {
  return steps.flatMap(({ title, failure }) => {
    if (!failure || !isWanted(failure.code)) return []
    const { nextStep, ...problem } = failure
    return [{ ...problem, title, fix: nextStep }]
  })
}
