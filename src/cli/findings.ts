import { peekManifest } from '../project/workspace.ts'
import { annotations, sarif } from '../report/code-scanning.ts'
import { type Finding, fromError, hasFailure, settled } from '../report/finding.ts'
import { findingsText } from '../report/findings-text.ts'
import { type Suite, junitXml } from '../report/junit.ts'
import { redactor } from '../report/redactor.ts'
import { printable, progress } from '../report/terminal.ts'
import { DevError, Exit, messageOf } from '../util/errors.ts'
import { jsonText, writeText } from '../util/files.ts'
import { userPath } from '../util/paths.ts'
import { variable } from '../util/variables.ts'
import type { OutputFlags } from './output.ts'

/** Prints findings, and makes the command fail if one of them did. */
export function printFindings(flags: OutputFlags, findings: Finding[], data: object = {}): void {
  const ok = !hasFailure(findings)
  process.stdout.write(
    flags.json ? jsonText(redactor.redactDeep({ ok, ...data, findings })) : `${findingsText(findings)}\n`,
  )
  if (!ok) process.exitCode = Exit.failed
}

export interface GateFlags extends OutputFlags {
  junit?: string
  sarif?: string
}

function writeReports(flags: GateFlags, suites: Suite[]): void {
  if (flags.junit) writeText(userPath(flags.junit), junitXml(suites))
  if (flags.sarif) writeText(userPath(flags.sarif), jsonText(sarif(suites)))
  // The runner reads both streams, and stdout may be JSON.
  if (variable('GITHUB_ACTIONS') === 'true') for (const line of annotations(suites)) process.stderr.write(`${line}\n`)
}

export function reportError(flags: GateFlags, name: string, error: unknown): void {
  const code = error instanceof DevError ? error.code : 'UNEXPECTED'
  writeReports(flags, [{ name, findings: settled([{ name, status: 'fail', detail: messageOf(error), code }]) }])
}

/** What a gate found for one plugin. `data` is its JSON. */
export interface GateResult {
  suites: Suite[]
  text: string
  data: object
}

/** Runs a gate on each plugin. One that cannot be judged must not cost the others' results. */
export async function gateEach(
  flags: GateFlags,
  subjects: [string, ...string[]][],
  gate: (plugins: [string, ...string[]]) => Promise<GateResult>,
): Promise<void> {
  const inFolder = ([dir]: [string, ...string[]], result: GateResult): GateResult => ({
    ...result,
    suites: result.suites.map((suite) => ({ ...suite, dir })),
  })
  if (subjects[0] && subjects.length === 1) return finishGate(flags, inFolder(subjects[0], await gate(subjects[0])))
  const results: (GateResult & { name: string })[] = []
  for (const plugins of subjects) {
    const name: string = peekManifest(plugins[0]).name ?? plugins[0]
    progress(`== ${name}`)
    const result = await gate(plugins).catch((error: unknown): GateResult => {
      const findings = [fromError('Start', error)]
      return { suites: [{ name: 'package', findings }], text: findingsText(findings), data: { findings } }
    })
    results.push({ name, ...inFolder(plugins, result) })
  }
  finishGate(flags, {
    suites: results.flatMap(({ name, suites }) => suites.map((suite) => ({ ...suite, name: `${name} ${suite.name}` }))),
    text: results.map(({ name, text }) => `${printable(name)}\n${text}`).join('\n\n'),
    data: {
      plugins: results.map(({ name, suites, data }) => ({
        name,
        ok: !suites.some(({ findings }) => hasFailure(findings)),
        ...data,
      })),
    },
  })
}

/** Prints a gate's result, writes its JUnit file, and sets the exit status. */
export function finishGate(flags: GateFlags, { suites, text, data }: GateResult): void {
  const failures = suites.flatMap(({ findings }) => findings).filter(({ status }) => status === 'fail')
  writeReports(flags, suites)
  process.stdout.write(flags.json ? jsonText(redactor.redactDeep({ ok: failures.length === 0, ...data })) : `${text}\n`)
  if (failures.length > 0)
    process.exitCode = failures.every((finding) => finding.isMachinesFault) ? Exit.machineLacks : Exit.failed
}
