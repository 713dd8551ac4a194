import { readPlugin } from '../plugin/plugin.ts'
import { type UpOptions, up } from '../stack/up.ts'
import { resolveSettings } from '../support/settings.ts'
import { printResult } from './output.ts'
import { type StackFlags, withStack } from './with-stack.ts'

export default function (flags: StackFlags & UpOptions & { port?: string }): Promise<void> {
  return withStack(flags, async (stack) => {
    const { dir } = readPlugin(stack.pluginDir)
    const result = await up(stack, resolveSettings(dir, flags), flags)
    printResult(flags, { ok: true, ...result }, [...result.notes, `Open ${result.url}`])
  })
}
