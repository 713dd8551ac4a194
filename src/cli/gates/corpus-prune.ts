import { relative } from 'node:path'
import { removeTape } from '../../model/tape/file.ts'
import { resolveProject, subjectsOf } from '../../project/project.ts'
import { confirm } from '../../report/confirm.ts'
import { printable } from '../../report/terminal.ts'
import { orphansAmong, tapesOfTests } from '../../gates/corpus/orphans.ts'
import { type GateResult, onEachPlugin } from '../../gates/runner.ts'
import { type GateFlags, printGateResult } from '../findings.ts'

const DOUBT = 'A test that a condition or a filter leaves out is not listed, and still needs its tape.'

export default async function (flags: GateFlags & { plugin?: string[]; yes?: boolean }): Promise<void> {
  const pruned = await onEachPlugin(subjectsOf(flags.plugin, 'none'), async ([name]) => {
    const { plugin } = resolveProject({ plugin: name })
    const paths = await orphansAmong(plugin, tapesOfTests(plugin))
    const unused = paths.map((path) => relative(plugin.dir, path))
    const result = (removed: string[], text: string): GateResult => ({
      suites: [],
      data: { unused, removed },
      text: printable(text),
    })
    if (unused.length === 0) return result([], 'Every tape has a test.')
    const list = ['No listed test plays these tapes:', ...unused.map((path) => `  ${path}`), DOUBT].join('\n')
    if (!flags.yes && !(await confirm(printable(`${list}\nRemove them?`))))
      return result([], `${list}\nNothing was removed. To remove them, pass --yes.`)
    for (const path of paths) await removeTape(path)
    return result(unused, unused.map((path) => `Removed ${path}`).join('\n'))
  })
  printGateResult(flags, pruned)
}
