import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { machineLacks } from '../../util/errors.ts'
import { readText } from '../../util/files.ts'
import { HOST_SCOPE, lockedVersions } from '../acquire/locks.ts'
import type { Host } from '../host.ts'
import { hostModules } from './survey.ts'

/** A host's own description of its API. */
export interface Catalogue {
  services: { key: string; description?: string; methods: { signature: string; description?: string }[] }[]
  events: { name: string; signature: string; description?: string }[]
  types: { name: string; declaration: string }[]
}

const PLACES = ['dsh-tool-cordis/lib/types/api-catalog.js', 'dsh-tool-cordis/lib/index.js']

export function readCatalogue(host: Host): Catalogue {
  const source = PLACES.map((file) => readText(join(hostModules(host), HOST_SCOPE, file), 64) ?? '').join('\n')
  // Older hosts do not export these tables, so each is cut out of the source.
  const table = <Entry>(name: string): Entry[] => {
    const literal = new RegExp(String.raw`^(?:export )?const ${name} = (\[$[^]*?^\]);`, 'm').exec(source)?.[1]
    if (literal) return runInNewContext(literal)
    throw machineLacks(
      'NO_CATALOGUE',
      `DSH ${host.version} carries no ${name} that dsh-dev can read.`,
      `Use a locked host: ${lockedVersions().join(', ')}.`,
    )
  }
  return { services: table('SERVICE_API'), events: table('EVENT_API'), types: table('TYPE_API') }
}
