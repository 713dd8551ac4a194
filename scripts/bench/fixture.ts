import { cpSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import type { Host } from '../../src/host/host.ts'
import { provenHost } from '../../src/runtime/contract/proof.ts'
import { writeText } from '../../src/util/files.ts'
import { tempFolder } from '../../src/util/temp-folder.ts'
import { cachePath, packagePath } from '../../src/util/paths.ts'

export const DSH_DEV: string = packagePath('scripts/dsh-dev')
/** What the standard preset has, with greet. */
const USUAL_TOOLS = 26

export interface Fixture extends Disposable {
  root: string
  plugin: string
  host: Host
  env: NodeJS.ProcessEnv
}

/** A temporary HOME with the real cache, and a copy of examples/hello that has `scale` times the usual tools. */
export async function makeFixture(scale: number): Promise<Fixture> {
  const folder = tempFolder()
  const root = folder.path
  const plugin = join(folder.path, 'hello')
  for (const name of ['package.json', 'cordis.patch.yml', 'dsh-dev.yml', 'src'])
    cpSync(packagePath('examples/hello', name), join(plugin, name), { recursive: true })
  const source = readFileSync(join(plugin, 'src/index.ts'), 'utf8')
  const [registration = ''] = /^ {2}ctx\.tools\.register\([^]*?^ {2}\)\n/m.exec(source) ?? []
  const more = Array.from({ length: USUAL_TOOLS * (scale - 1) }, (_, at) =>
    registration.replace("'greet'", `'greet_${at}'`),
  )
  writeText(
    join(plugin, 'src/index.ts'),
    source.replace(registration, () => registration + more.join('')),
  )
  mkdirSync(join(root, 'user'))
  const env = {
    ...process.env,
    HOME: join(root, 'user'),
    XDG_CACHE_HOME: cachePath('..'),
    XDG_STATE_HOME: join(root, 'state'),
    DSH_HOST_VERSION: defaultVersion(),
    DSH_BIN: undefined,
    CI: undefined,
    LLM_BASE_URL: 'http://127.0.0.1:9/v1',
  }
  return {
    root,
    plugin,
    env,
    host: await provenHost({ version: defaultVersion() }),
    [Symbol.dispose]: folder[Symbol.dispose],
  }
}
