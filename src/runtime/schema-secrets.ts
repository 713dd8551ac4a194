// The secrets in plugins' config, for a host that has no probe in it to tell them.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Bundle } from '../home/description.ts'
import { homeLayout } from '../home/layout.ts'
import type { Host } from '../host/host.ts'
import type { Row } from '../host/rows.ts'
import { isRecord } from '../util/canonical.ts'
import { unlessBroken } from '../util/errors.ts'
import { run } from '../util/process.ts'
import { Declared } from '../util/secrets.ts'
import type { Launch } from './host-process.ts'

/** What `--dump-config-schema` prints. */
interface SchemaDump {
  $defs?: Record<string, unknown>
  'x-cordis'?: { entries?: { id?: string; status?: string; configRef?: string }[] }
}

/** The values of those rows that their schemas mark as secret. Where the host does not give a schema, all of them. */
export async function schemaSecrets(host: Host, launch: Launch, bundles: Bundle[], rows: Row[]): Promise<Declared[]> {
  const configured = rows.filter(({ config }) => isRecord(config) && Object.keys(config).length > 0)
  if (configured.length === 0) return []
  const command = [...host.command, '--profile', 'sdk', '--dump-config-schema']
  const { stdout } = await run(command, {
    cwd: launch.cwd,
    env: { ...launch.env, NODE_OPTIONS: linkingOption(host, launch, bundles) },
    timeoutMs: 120_000,
  })
  const dump: SchemaDump = unlessBroken(() => JSON.parse(stdout)) ?? {}
  return configured.flatMap(({ id, config }) => {
    const { status, configRef = '' } = dump['x-cordis']?.entries?.find((entry) => entry.id === id) ?? {}
    if (status === 'absent') return []
    const schema = status === 'schema' ? dump.$defs?.[configRef.replace('#/$defs/', '')] : undefined
    if (!schema) return [new Declared(config as Record<string, unknown>)]
    const keys = secretKeys(schema)
    return entriesIn(config).flatMap(([key, value]) => (keys.includes(key) ? new Declared({ [key]: value }) : []))
  })
}

/** The host imports each plugin for its schema, and runs no row. So the hook that linked plugins need is loaded first. */
function linkingOption({ surveyDir }: Host, { env }: Launch, bundles: Bundle[]): string {
  const hook = pathToFileURL(join(homeLayout(env.DSH_HOME ?? '', 'sdk').support, 'link.js'))
  const args = [pathToFileURL(join(surveyDir, 'profiles/web/')), bundles.map(({ dir }) => dir), {}]
  const code = `(await import(${JSON.stringify(hook)})).prepareHost(...${JSON.stringify(args)})`
  return `--import=data:text/javascript,${encodeURIComponent(code)}`
}

/** At any depth. A list or a table of secrets goes by its own key. */
function secretKeys(schema: unknown): string[] {
  const tables = entriesIn(schema).flatMap(([key, value]) => (key === 'properties' && isRecord(value) ? [value] : []))
  return tables.flatMap(Object.entries).flatMap(([key, value]) => (isMarked(value) ? key : []))
}

function isMarked(schema: unknown): boolean {
  if (typeof schema !== 'object' || schema === null) return false
  return Object.entries(schema).some(([key, value]) =>
    key === 'role' ? value === 'secret' : key !== 'properties' && isMarked(value),
  )
}

function entriesIn(value: unknown): [string, unknown][] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap((entry) => [entry, ...entriesIn(entry[1])])
}
