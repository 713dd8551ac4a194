import { cpSync, globSync, readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { shellWord } from '../../report/terminal.ts'
import { digest, readText, remove, writeText } from '../../util/files.ts'
import { makeFolderOnce } from '../../util/lock.ts'
import { cachePath } from '../../util/paths.ts'
import { PNPM_ENTRY, pnpmFolder } from './pnpm.ts'
import { hostEntry } from './store.ts'

const SIGNATURE = '# Written by dsh-dev install.'
const HOME_LINE = '# home: '

/** The file in a home that names its host's folder in the cache: one launcher serves homes on several hosts. */
export const HOST_POINTER = 'dsh-dev/host'

export function launcherPath(): string {
  return join(homedir(), '.local/bin/dsh')
}

export function isLauncher(path: string): boolean {
  return statSync(path).size < 1 << 20 && readFileSync(path, 'latin1').startsWith(`#!/bin/sh\n${SIGNATURE}`)
}

const HEAD = `#!/bin/sh
${SIGNATURE} It goes when the last of these homes is uninstalled.
`
const BODY = `
home=\${DSH_HOME:-$HOME/.dsh}
case $home in "~/"*) home=$HOME/\${home#"~/"} ;; esac
if [ -f "$home/${HOST_POINTER}" ]; then read -r host <"$home/${HOST_POINTER}"; fi
entry=$hosts/${hostEntry('$host')}
if [ ! -x "$node" ] || [ ! -f "$entry" ]; then
  echo "dsh: its Node or its host is gone from $hosts. Run dsh-dev install again." >&2
  exit 3
fi

# The agent's shell keeps the user's own node and pnpm; only plugin management needs these first.
if [ "\${1:-}" = plugin ]; then PATH=$tools:\${node%/*}:$PATH; else PATH=$PATH:$tools:\${node%/*}; fi
export PATH
exec "$node" "$entry" "$@"
`
const SETTINGS = ['node', 'tools', 'hosts', 'host']

/** Writes a launcher at `path`, and notes in it that `home` uses it. Lines that the user has added to one stay. */
export async function writeLauncher(path: string, hostDir: string, node: string, home: string): Promise<void> {
  const current = readText(path)
  // The host for a home that dsh-dev did not set up stays as it was: session logs upgrade one way.
  let script = current ?? `${HEAD}node=\ntools=\nhosts=\nhost=${shellWord(basename(hostDir))}\n${BODY}`
  const settings = { node: nodeOfLauncher(current, node), tools: await toolsFolder(), hosts: dirname(hostDir) }
  for (const [name, value] of Object.entries(settings))
    script = script.replace(settingLine(name), () => `${name}=${shellWord(value)}\n`)
  if (!homeLines(script).includes(homeLine(home)))
    script = script.replace(settingLine('node'), (line) => `${homeLine(home)}\n${line}`)
  if (script !== current) writeText(path, script, 0o755)
}

/** One launcher serves several homes. A private Node that one of their hosts needed stays, as long as it is there. */
function nodeOfLauncher(script: string | undefined, wanted: string): string {
  const nodes = globSync('node*.*/bin/node', { cwd: cachePath() }).map((path) => cachePath(path))
  const kept = nodes.find((node) => script?.includes(`node=${shellWord(node)}\n`))
  return wanted === process.execPath ? (kept ?? wanted) : wanted
}

/** Takes `home` off the launcher, and says whether that removed the launcher itself. One that was edited stays. */
export function releaseLauncher(path: string, home: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false }) || !isLauncher(path)) return false
  const script = readText(path) ?? ''
  if (!homeLines(script).includes(homeLine(home))) return false
  const rest = script.replace(`${homeLine(home)}\n`, '')
  const isNeedless = SETTINGS.reduce((text, name) => text.replace(settingLine(name), ''), rest) === HEAD + BODY
  if (isNeedless) remove(path)
  else writeText(path, rest)
  return isNeedless
}

function settingLine(name: string): RegExp {
  return new RegExp(`^${name}=.*\n`, 'm')
}

function homeLine(home: string): string {
  return HOME_LINE + JSON.stringify(home)
}

function homeLines(script: string): string[] {
  return script.split('\n').filter((line) => line.startsWith(HOME_LINE))
}

/** A folder with a `pnpm` command that outlives this checkout. */
export async function toolsFolder(): Promise<string> {
  const dir = cachePath('tools', digest(process.execPath, readFileSync(join(pnpmFolder(), 'package.json'))))
  await makeFolderOnce(dir, async (draft) => {
    cpSync(pnpmFolder(), join(draft, 'package'), { recursive: true })
    // The program itself is in a package for this platform. Without that, pnpm would download it.
    cpSync(join(pnpmFolder(), '../@pnpm'), join(draft, 'package/node_modules/@pnpm'), {
      recursive: true,
      dereference: true,
    })
    const command = [process.execPath, join(dir, 'package', PNPM_ENTRY)].map(shellWord).join(' ')
    writeText(join(draft, 'pnpm'), `#!/bin/sh\nexec ${command} "$@"\n`, 0o755)
  })
  return dir
}
