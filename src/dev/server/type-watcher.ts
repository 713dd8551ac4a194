import { existsSync } from 'node:fs'
import { setPriority } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { installedPackage } from '../../project/plugin.ts'
import { redactor } from '../../report/redactor.ts'
import { compileCache } from '../../runtime/compile-cache.ts'
import { spawnHost } from '../../runtime/host-process.ts'
import { unlessBroken } from '../../util/errors.ts'
import { tempFolder } from '../../util/temp-folder.ts'

/** Whenever a type check ends in any of the folders, reports the errors of all of them. */
export function watchTypes(dirs: readonly string[], onRound: (errors: string[]) => void): AsyncDisposable {
  const errorsByDir = new Map<string, string[]>()
  const watchers = dirs.map((dir) =>
    watchOne(dir, (errors) => {
      errorsByDir.set(dir, errors)
      onRound(redactor.redactDeep([...errorsByDir.values()].flat()))
    }),
  )
  return {
    async [Symbol.asyncDispose]() {
      for (const watcher of watchers) await watcher?.[Symbol.asyncDispose]()
    },
  }
}

/** Runs the plugin's own TypeScript beside the host, at a low priority. */
function watchOne(dir: string, onRound: (errors: string[]) => void): AsyncDisposable | undefined {
  const typescript = existsSync(join(dir, 'tsconfig.json')) ? installedPackage(dir, 'typescript') : undefined
  if (!typescript) return undefined
  const scratch = tempFolder()
  const flags = [
    '--watch',
    '--noEmit',
    '--pretty',
    'false',
    '--preserveWatchOutput',
    '--locale',
    'en',
    '--incremental',
    '--tsBuildInfoFile',
    join(scratch.path, 'info'),
  ]
  const child = spawnHost(
    [process.execPath, join(typescript, 'bin/tsc'), ...flags],
    { cwd: dir, env: { ...compileCache(), ...process.env } },
    scratch.path,
  )
  unlessBroken(() => setPriority(child.pid, 10))
  child.stderr.resume()
  let errors: string[] = []
  createInterface({ input: child.stdout }).on('line', (line) => {
    const [, file, at, message] = /^(?:(.+?)\((\d+),\d+\): )?error (TS\d+: .*)/.exec(line) ?? []
    if (message) errors.push(file ? `${file}:${at}: ${message}` : message)
    else if (line.includes('Watching for file changes')) {
      onRound(errors)
      errors = []
    }
  })
  return {
    async [Symbol.asyncDispose]() {
      await child.stop('SIGKILL')
      scratch[Symbol.dispose]()
    },
  }
}
