import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { lastLines, progress } from '../../report/terminal.ts'
import { machineLacks, unlessBroken } from '../../util/errors.ts'
import { cachePath, packageAround, packagePath } from '../../util/paths.ts'
import { findOnPath, run } from '../../util/process.ts'
import semver from '../../vendor/semver.ts'

const SCRIPT = packagePath('scripts/lib/node.sh')

/** A Node that the `engines.node` of the host at `entry` allows: this one, else one on PATH, else a private one. */
export async function nodeFor(entry: string): Promise<string> {
  const range = requiredNode(entry)
  const fits = (version: string): boolean => semver.satisfies(version, range, { includePrerelease: true })
  if (fits(process.version)) return process.execPath
  for (const node of findOnPath('node')) {
    const { stdout } = await run([node, '--version'], { timeoutMs: 30_000 })
    if (fits(stdout.trim())) return node
  }
  const tested = /^NODE_VERSION=(\S+)/m.exec(readFileSync(SCRIPT, 'utf8'))?.[1] ?? ''
  return privateNode(fits(tested) ? tested : String(semver.minVersion(range)), range)
}

/** A range that cannot be read or met asks for nothing. */
function requiredNode(entry: string): string {
  const manifest = join(packageAround(realpathSync(entry)), 'package.json')
  const range = unlessBroken(() => JSON.parse(readFileSync(manifest, 'utf8')).engines.node)
  return semver.validRange(range) && semver.minVersion(range) ? range : '*'
}

async function privateNode(version: string, range: string): Promise<string> {
  const link = cachePath(`node${version}`)
  const node = join(link, 'bin/node')
  if (existsSync(node)) return node
  const need = `This DSH needs Node ${range}, and the one here is ${process.versions.node}.`
  progress(`${need} Getting Node ${version} into the cache (once)`)
  const command = '. "$0"; cache=$1; get_private_node "$2" "$3" "==$3"'
  const { ok, output } = await run(['bash', '-euc', command, SCRIPT, cachePath(), link, version])
  if (ok) return node
  throw machineLacks('NO_NODE', `${need}\n${lastLines(output, 2)}`, 'A Node on PATH that fits is used.')
}
