import { execFile } from 'node:child_process'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { promisify, stripVTControlCharacters } from 'node:util'

const PACKAGE = '@colbymchenry/codegraph'

/** CodeGraph reports usage and looks for updates unless told not to. */
const OFFLINE = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
}

/** The program itself. The package's own command passes no signal on, so it could not be cancelled. */
function programPath(): string {
  try {
    const main = createRequire(import.meta.url).resolve(`${PACKAGE}/package.json`)
    return join(
      dirname(createRequire(main).resolve(`${PACKAGE}-${process.platform}-${process.arch}/package.json`)),
      'bin/codegraph',
    )
  } catch {
    throw new Error(`${PACKAGE} is not installed for this system. Install the plugin again.`)
  }
}

export async function codegraph(args: string[], cwd: string, signal: AbortSignal): Promise<string> {
  const { PATH, HOME, TMPDIR, LANG } = process.env
  const options = {
    cwd,
    signal,
    maxBuffer: 64 * 1024 * 1024,
    env: { PATH, HOME, TMPDIR, LANG, NO_COLOR: '1', ...OFFLINE },
  }
  const running = promisify(execFile)(programPath(), args, options)
  // With no input it asks nothing, and so installs no git hook.
  running.child.stdin?.end()
  try {
    return stripVTControlCharacters((await running).stdout).trim()
  } catch (error) {
    signal.throwIfAborted()
    const { stderr, message } = error as Error & { stderr?: string }
    throw new Error(
      `codegraph ${args[0]} failed: ${stripVTControlCharacters(stderr || message)
        .trim()
        .slice(-1000)}`,
      { cause: error },
    )
  }
}
