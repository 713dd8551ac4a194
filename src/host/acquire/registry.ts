import { tmpdir } from 'node:os'
import { machineLacks } from '../../util/errors.ts'
import { run } from '../../util/process.ts'

export interface PublishedPackage {
  version: string
  engines?: unknown
  peerDependencies?: Record<string, string>
  peerDependenciesMeta?: Record<string, { optional?: boolean }>
}

/** The published versions that match `name@range`. npm asks, so the user's registry and login apply. */
export async function publishedVersions(name: string, range: string): Promise<PublishedPackage[]> {
  const fields = ['name', 'version', 'peerDependencies', 'peerDependenciesMeta', 'engines']
  const flags = ['--json', '--fetch-retries=0', '--fetch-timeout=10000', '--no-update-notifier']
  const { ok, stdout } = await run(['npm', 'view', ...flags, '--', `${name}@${range}`, ...fields], {
    cwd: tmpdir(),
    timeoutMs: 20_000,
  })
  const answer = stdout.trim() ? JSON.parse(stdout) : []
  if (ok) return [answer].flat()
  if (answer.error?.code === 'E404') return []
  throw machineLacks(
    'REGISTRY_UNREACHABLE',
    `The package registry did not answer for ${name} (${answer.error?.code ?? 'no reply'}).`,
    'Check the network, then try again.',
  )
}
