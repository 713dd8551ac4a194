import { rowIdsOf } from '../project/plugin.ts'
import { resolveProject } from '../project/project.ts'
import { redactor } from '../report/redactor.ts'
import { escapeControls, progress } from '../report/terminal.ts'
import { callTool } from '../runtime/call.ts'
import { requireFeature } from '../runtime/contract/proof.ts'
import { logText } from '../runtime/health.ts'
import { setUp } from '../runtime/setup.ts'
import { startThrowaway } from '../runtime/throwaway.ts'
import { Exit } from '../util/errors.ts'
import { jsonText } from '../util/files.ts'
import { parseJson } from '../util/validate.ts'
import type { OutputFlags } from './output.ts'

export default async function (
  tool: string,
  json: string | undefined,
  flags: OutputFlags & { plugin?: string[]; hostVersion?: string },
): Promise<void> {
  const args = parseJson(
    json ?? '{}',
    'The argument',
    `Quote it for the shell, as in: dsh-dev call ${tool} '{"name": "value"}'`,
  )
  const setup = await setUp(resolveProject(flags))
  await requireFeature(setup.host, 'tools')
  const rowIds = setup.local.flatMap(rowIdsOf)
  await using runtime = await startThrowaway(setup)
  try {
    for (const { message } of await runtime.health()) progress(`warn ${message}`)
    // What only may be a secret is the very thing that was asked for.
    const result = redactor.redactDeep(await callTool(runtime, tool, args, process.cwd()), 'sure')
    const text = result.text.replace(/\n$/, '')
    const data = { ok: !result.isError, text: result.text, value: result.value }
    // A program that reads the result gets its control characters as they are.
    process.stdout.write(flags.json ? jsonText(data) : `${process.stdout.isTTY ? escapeControls(text) : text}\n`)
    if (result.isError) process.exitCode = Exit.failed
  } finally {
    for (const line of runtime.logs) {
      if (line.level === 'error' || rowIds.includes(line.rowId ?? '')) progress(`${line.level} ${logText(line)}`)
    }
  }
}
