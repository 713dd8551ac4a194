import { Exit, reportable } from '../util/errors.ts'

/** One thing that a gate, or doctor, looked at. */
export interface Finding {
  name: string
  /** `skipped` is for what could not be looked at; it never counts as a pass of its own. */
  status: 'ok' | 'warn' | 'fail' | 'skipped'
  detail: string
  fix?: string
  code?: string
  /** The author's own, from the plugin's folder. */
  file?: string
  line?: number
  /** Why dsh-dev.yml lets it pass. */
  waived?: string
  /** The codes that could not be judged. */
  notChecked?: string[]
  /** It passed by writing a file, which even a table of many hosts has to say. */
  isNews?: true
  /** The machine lacks something, so this says nothing about what was being checked. */
  isMachinesFault?: true
}

export function hasFailure(findings: Finding[]): boolean {
  return findings.some((finding) => finding.status === 'fail')
}

export function fromError(name: string, thrown: unknown, status: 'warn' | 'fail' = 'fail'): Finding {
  const error = reportable(thrown)
  return {
    name,
    status,
    detail: error.message,
    fix: error.nextStep,
    code: error.code,
    ...error.place,
    ...(error.exitCode === Exit.machineLacks ? { isMachinesFault: true } : {}),
  }
}

/** Runs one check. It passes with the text that it returns, and fails with the error that it throws. */
export async function examine(
  name: string,
  check: () => Promise<string> | string,
  onError: 'warn' | 'fail' = 'fail',
): Promise<Finding> {
  try {
    return { name, status: 'ok', detail: await check() }
  } catch (error) {
    return fromError(name, error, onError)
  }
}

/** Lets those that `waive` names by code pass as warnings. */
export function withWaivers(findings: Finding[], waive: Record<string, string>): Finding[] {
  return findings.map((finding) => {
    const reason = finding.status === 'ok' || finding.isMachinesFault ? undefined : waive[finding.code ?? '']
    return reason ? { ...finding, status: 'warn', waived: reason } : finding
  })
}
