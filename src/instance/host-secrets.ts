import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { type Secrets, secretsIn } from '../in-host/secrets.ts'
import { homeLayout } from '../profile/layout.ts'
import { readText, withoutBom } from '../support/files.ts'
import { parseYaml } from '../support/yaml.ts'

/**
 * The secrets in `given` and in the files from which DSH takes its keys. The Web UI stores keys while the host
 * runs, so every call looks again. A key that has been replaced stays known.
 */
export function trackSecrets(home: string, cwd: string, given: unknown[]): () => Secrets {
  const files = [
    { path: homeLayout(home).credentials, parse: credentialsTable },
    { path: join(home, '.env'), parse: parseEnv },
    { path: join(cwd, '.env'), parse: parseEnv },
  ]
  const tablesByText = new Map<string, unknown>()
  let secrets = secretsIn(...given)
  return () => {
    for (const { path, parse } of files) {
      try {
        const text = readText(path)
        if (text === undefined || tablesByText.has(text)) continue
        tablesByText.set(text, parse(withoutBom(text), path))
        secrets = secretsIn(...given, ...tablesByText.values())
      } catch {
        // A broken file is the host's to report.
      }
    }
    return secrets
  }
}

/** Every entry is a secret, whatever its name. */
function credentialsTable(text: string, path: string): unknown {
  const { refs, records, ...flat } = (parseYaml(text, path) ?? {}) as Record<string, object | undefined>
  const entries = { ...flat, ...refs }
  return { ...entries, records, storedKey: Object.values(entries).filter((value) => typeof value === 'string') }
}
