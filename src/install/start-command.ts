import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { isLauncher, launcherPath, writeLauncher } from '../host/acquire/launcher.ts'
import { type Host, usersOwnDsh } from '../host/host.ts'
import { shellWord } from '../report/terminal.ts'
import { isTaken } from '../util/files.ts'
import { cachePath, userPath } from '../util/paths.ts'
import { findOnPath, pathFolders } from '../util/process.ts'

export interface StartCommand {
  command: string
  notes: string[]
}

/** Makes sure that there is a `dsh` for this host, and says how to start the home with it. */
export async function provideStartCommand(host: Host, home: string, port = 3080): Promise<StartCommand> {
  const { words, notes } = await provideProgram(host, home)
  const prefix = home === userPath('~/.dsh') && !process.env.DSH_HOME ? '' : `DSH_HOME=${shellWord(home)} `
  const portFlag = port === 3080 ? '' : ` --port ${port}`
  return { command: `${prefix}${words.map(shellWord).join(' ')} web${portFlag}`, notes }
}

async function provideProgram(host: Host, home: string): Promise<{ words: string[]; notes: string[] }> {
  if (!host.cacheDir) return { words: host.command.at(-1) === findOnPath('dsh')[0] ? ['dsh'] : host.command, notes: [] }
  const isPlaceTaken = isTaken(launcherPath()) && !(existsSync(launcherPath()) && isLauncher(launcherPath()))
  const theirs = usersOwnDsh() ?? (isPlaceTaken ? launcherPath() : undefined)
  const path = theirs ? cachePath('bin/dsh') : launcherPath()
  await writeLauncher(path, host.cacheDir, host.command[0] ?? '', home)
  if (theirs) return { words: [path], notes: [`${theirs} is left alone: start this home with the command below.`] }
  if (pathFolders().includes(dirname(path))) return { words: ['dsh'], notes: [] }
  return { words: [path], notes: [`${dirname(path)} is not on PATH. Add it there to type just "dsh".`] }
}
