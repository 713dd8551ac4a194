import { type GateResult, hasPassed } from '../gates/runner.ts'
import { annotations, sarif } from '../report/code-scanning.ts'
import { type Finding, hasFailure } from '../report/finding.ts'
import { findingsText } from '../report/findings-text.ts'
import { type Suite, junitXml } from '../report/junit.ts'
import { RULES } from '../rules/stages.ts'
import { DevError, Exit, messageOf } from '../util/errors.ts'
import { jsonText, writeText } from '../util/files.ts'
import { userPath } from '../util/paths.ts'
import { variable } from '../util/variables.ts'
import { type OutputFlags, resultJson } from './output.ts'

/** Prints findings, and makes the command fail if one of them did. */
export function printFindings(flags: OutputFlags, findings: Finding[], data: object = {}): void {
  const ok = !hasFailure(findings)
  process.stdout.write(flags.json ? resultJson({ ok, ...data, findings }) : `${findingsText(findings)}\n`)
  if (!ok) process.exitCode = Exit.failed
}

export interface GateFlags extends OutputFlags {
  junit?: string
  sarif?: string
}

function writeReports(flags: GateFlags, suites: Suite[]): void {
  if (flags.junit) writeText(userPath(flags.junit), junitXml(suites))
  if (flags.sarif) writeText(userPath(flags.sarif), jsonText(sarif(suites, RULES)))
  // The runner reads both streams, and stdout may be JSON.
  if (variable('GITHUB_ACTIONS') === 'true') for (const line of annotations(suites)) process.stderr.write(`${line}\n`)
}

export function reportError(flags: GateFlags, name: string, error: unknown): void {
  const { code, place } = error instanceof DevError ? error : { code: 'UNEXPECTED', place: undefined }
  writeReports(flags, [{ name, findings: [{ name, status: 'fail', detail: messageOf(error), code, ...place }] }])
}

/** Prints a gate's result, writes its reports, and sets the exit status. */
export function printGateResult(flags: GateFlags, { suites, text, data }: GateResult): void {
  const ok = hasPassed(suites)
  writeReports(flags, suites)
  process.stdout.write(flags.json ? resultJson({ ok, ...data }) : `${text}\n`)
  if (ok) return
  const failures = suites.flatMap(({ findings }) => findings).filter(({ status }) => status === 'fail')
  process.exitCode = failures.every(({ isMachinesFault }) => isMachinesFault) ? Exit.machineLacks : Exit.failed
}
