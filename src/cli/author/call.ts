import { verdictOnRows, warnOf } from '../../gates/health.ts'
import { withoutUrl } from '../../host/adapter/output.ts'
import { rowIdsOf } from '../../project/plugin.ts'
import { resolveProject } from '../../project/project.ts'
import type { Flags } from '../../project/settings.ts'
import { faultOf, faultText } from '../../report/location.ts'
import { redactor } from '../../report/redactor.ts'
import { progress } from '../../report/terminal.ts'
import { callTool } from '../../runtime/call.ts'
import { fallBackToScriptedTurn, firstFailure } from '../../runtime/contract/proof.ts'
import { logText } from '../../runtime/health.ts'
import { type Setup, hostOfProject, setUp } from '../../runtime/setup.ts'
import { prepareThrowaway, startThrowaway } from '../../runtime/throwaway.ts'
import { machineLacks } from '../../util/errors.ts'
import { isCi } from '../../util/variables.ts'
import { type CallFlags, approverOf, parseArguments, printCallResult } from './call-result.ts'

export default async function (tool: string, json: string | undefined, flags: CallFlags & Flags): Promise<void> {
  const args = parseArguments(tool, json)
  const project = resolveProject(flags)
  const host = await hostOfProject(project, { features: ['tools'], takesScriptedTurn: true })
  const setup = await setUp(project, host)
  const failure = await firstFailure(host, ['tools'])
  if (!failure) return callByProbe(setup, tool, args, flags)

  // Only the probe can open a debugger.
  if (setup.settings.inspect) throw failure
  await fallBackToScriptedTurn(host, failure)
  const { callInTurn } = await import('../../runtime/call-in-turn.ts')
  const { result, output } = await callInTurn({ ...setup, cwd: process.cwd() }, tool, args)
  if (output.trim()) progress(output.trimEnd())
  if (result.refused)
    throw machineLacks('NEEDS_APPROVAL', result.text, `A scripted turn cannot give it. ${failure.nextStep}`)
  printCallResult(flags, result)
}

async function callByProbe(setup: Setup, tool: string, args: unknown, flags: CallFlags): Promise<void> {
  const rowIds = setup.local.flatMap(rowIdsOf)
  const printed: string[] = []
  const printOutput = (): void => {
    const text = withoutUrl(printed.splice(0).join('')).trimEnd()
    if (text) progress(text)
  }
  let isUp = false
  let hasReturned = false
  using _lastOutput = { [Symbol.dispose]: () => hasReturned && printOutput() }
  // Last of all, so that it takes no time from this one.
  using _next = { [Symbol.dispose]: () => isCi() || prepareThrowaway(setup) }
  await using runtime = await startThrowaway({
    ...setup,
    inspect: setup.settings.inspect,
    onDebugger: (url) => progress(`Debugger listening on ${url}`),
    // Until it is up, this may be the pages of a crash, which the error will sum up.
    onOutput(text) {
      printed.push(text)
      if (isUp && !/\n\s+at .*node_modules/.test(text)) printOutput()
    },
    onObservation(observation) {
      if (observation.type === 'thrown') progress(faultText(faultOf(observation.thrown)))
    },
  })
  isUp = true
  printOutput()
  try {
    // Logged errors are printed below, with those of the call.
    warnOf(await verdictOnRows(runtime))
    const result = await callTool(runtime, tool, args, process.cwd(), approverOf(flags))
    await runtime.readOutput()
    hasReturned = true
    printOutput()
    printCallResult(flags, redactor.redactDeep(result))
  } finally {
    for (const line of runtime.logs) {
      if (line.level === 'error' || rowIds.includes(line.rowId ?? '')) progress(`${line.level} ${logText(line)}`)
    }
  }
}
