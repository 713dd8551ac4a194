import { relative } from 'node:path'
import { shellWord } from '../report/terminal.ts'
import { type Template, createPlugin } from '../scaffold/new.ts'
import { userPath } from '../util/paths.ts'
import { type OutputFlags, printResult } from './output.ts'

export default async function (folder: string, flags: OutputFlags & { template: Template }): Promise<void> {
  const dir = userPath(folder)
  const plugin = await createPlugin(dir, flags.template)
  printResult(flags, { ok: true, dir, ...plugin }, [
    `Wrote ${plugin.name} from the ${flags.template} template. Next:`,
    '',
    relative('.', dir) !== '' && `  cd ${shellWord(folder)}`,
    '  npm install',
    '  npm run dev',
  ])
}
