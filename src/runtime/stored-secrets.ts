import { closeSync, openSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { homeLayout } from '../home/layout.ts'
import { Declared, type Secrets, secretsIn } from '../util/secrets.ts'
import { unlessBroken } from '../util/errors.ts'
import { readText, withoutBom } from '../util/files.ts'
import { parseYaml } from '../util/yaml.ts'

export interface HostSecrets extends Disposable {
  /** The same object for as long as nothing has changed. */
  current(): Secrets
}

interface SecretSources {
  home: string
  cwd: string
  /** A new file, in which the host notes what its rows' schemas mark as secret. */
  notesPath: string
}

/**
 * The secrets in `given`, in the files from which DSH takes its keys, and in the host's notes. The Web UI stores keys
 * while the host runs, so every call looks again. A key that has been replaced stays known.
 */
export function trackSecrets({ home, cwd, notesPath }: SecretSources, given: unknown[]): HostSecrets {
  const files = [
    { path: homeLayout(home).credentials, parse: credentialsTable },
    { path: join(home, '.env'), parse: parseEnv },
    { path: join(cwd, '.env'), parse: parseEnv },
  ]
  let notes: number | undefined = openSync(notesPath, 'w+', 0o600)
  let unfinishedLine = ''
  const tablesByText = new Map<string, unknown>()
  let secrets = secretsIn(...given)
  const add = (text: string | undefined, parse: (text: string) => unknown): void => {
    if (!text || tablesByText.has(text)) return
    // A broken file is skipped here: the host reports it.
    tablesByText.set(
      text,
      unlessBroken(() => parse(withoutBom(text))),
    )
    secrets = secretsIn(...given, ...tablesByText.values())
  }
  return {
    current() {
      for (const { path, parse } of files) {
        const text = unlessBroken(() => readText(path))
        add(text, parse)
      }
      // A read from the descriptor goes on where the last one ended.
      const appended = notes === undefined ? '' : readFileSync(notes, 'utf8')
      const lines = (unfinishedLine + appended).split('\n')
      unfinishedLine = lines.pop() ?? ''
      for (const line of lines) add(line, (text) => new Declared(JSON.parse(text)))
      return secrets
    },
    [Symbol.dispose]() {
      if (notes !== undefined) closeSync(notes)
      notes = undefined
    },
  }
}

/** Every entry is a secret, whatever its name. Newer hosts keep them under `refs`. */
function credentialsTable(text: string): unknown {
  const { refs, records, ...flat } = (parseYaml(text, '') ?? {}) as Record<string, object | undefined>
  return [new Declared({ ...flat, ...refs }), records]
}
