import { requireFeature } from '../contract/proof.ts'
import { callTool } from '../instance/call.ts'
import { startInstance } from '../instance/instance.ts'
import { setUpPlugin } from '../instance/plugin-setup.ts'
import { inactivePart, logText, rowIdsOf, unknownConfigKey } from '../instance/silent-faults.ts'
import { findPluginDir } from '../plugin/plugin.ts'
import { Exit } from '../support/errors.ts'
import { progress } from '../support/terminal.ts'
import { parseJson } from '../support/validate.ts'
import { type OutputFlags, printResult } from './output.ts'

export default async function (
  tool: string,
  json: string | undefined,
  flags: OutputFlags & { plugin?: string; hostVersion?: string },
): Promise<void> {
  const args = parseJson(
    json ?? '{}',
    'The argument',
    `Quote it for the shell, as in: dsh-dev call ${tool} '{"name": "value"}'`,
  )
  const setup = await setUpPlugin(findPluginDir(flags.plugin, 'none'), flags)
  await requireFeature(setup.host, 'tools')
  const rowIds = rowIdsOf(setup.plugin)
  await using instance = await startInstance(setup)
  try {
    const fault =
      (await inactivePart(instance, setup.plugin, setup.settings)) ?? (await unknownConfigKey(instance, setup.plugin))
    if (fault) progress(`warn ${fault.message}`)
    const result = await callTool(instance, tool, args, process.cwd())
    const text = result.text.replace(/\n$/, '')
    // A program that reads the result gets it as it is.
    if (!flags.json && !process.stdout.isTTY) process.stdout.write(`${text}\n`)
    else printResult(flags, { ok: !result.isError, text: result.text, value: result.value }, [text])
    if (result.isError) process.exitCode = Exit.failed
  } finally {
    for (const line of instance.logs) {
      if (line.level === 'error' || rowIds.includes(line.rowId ?? '')) progress(`${line.level} ${logText(line)}`)
    }
  }
}
