import { mkdirSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { lastLines, progress } from '../../report/terminal.ts'
import { badInput, machineLacks } from '../../util/errors.ts'
import { remove } from '../../util/files.ts'
import { findOnPath, run } from '../../util/process.ts'

export const WHEEL_PROJECT = 'deepseek-harness-runtime-bin'

const PROGRESS_MS = 5000
const PRE_RELEASES: Record<string, string> = { alpha: 'a', beta: 'b', rc: 'rc' }

/** The tags of the wheels, by Node's platform and architecture. pip also takes a wheel for an older macOS. */
export const WHEEL_PLATFORMS: Record<string, string> = {
  'linux-x64': 'manylinux_2_28_x86_64',
  'linux-arm64': 'manylinux_2_28_aarch64',
  'darwin-arm64': 'macosx_14_0_arm64',
  'darwin-x64': 'macosx_14_0_x86_64',
}

/** `0.2.1-rc.2` as Python spells it: `0.2.1rc2`. */
export function pythonVersion(version: string): string {
  return version.replace(/-(alpha|beta|rc)\.(\d+)$/, (_all, kind: string, number) => PRE_RELEASES[kind] + number)
}

/**
 * Downloads a host's wheel into the empty folder `into`, and returns its path. pip does it, so the user's index,
 * proxy and certificates apply.
 */
export async function downloadWheel(
  version: string,
  into: string,
  platform: string = `${process.platform}-${process.arch}`,
): Promise<string> {
  const tag = WHEEL_PLATFORMS[platform]
  if (!tag) throw badInput('HOST_VERSION_UNKNOWN', `DSH has no wheel for ${platform}.`, '')
  const wheels = join(into, 'wheels')
  const tmp = join(into, 'tmp')
  mkdirSync(tmp, { recursive: true })
  const pip = await findPip(join(into, 'pip'))
  const wanted = `${WHEEL_PROJECT}==${pythonVersion(version)}`
  // The wheel's Python part is not used, so any Python will do, one for another architecture too.
  const only = ['--no-deps', '--only-binary=:all:', '--ignore-requires-python', '--platform', tag]
  const quiet = ['--no-input', '--disable-pip-version-check', '--progress-bar=off', '--retries=2']
  progress(`  downloading ${wanted}`)
  const ticker = setInterval(() => progress(`  ${Math.round(bytesIn(tmp) / 2 ** 20)} MiB so far`), PROGRESS_MS)
  const result = await run([...pip, 'download', ...only, ...quiet, '--dest', wheels, wanted], {
    cwd: into,
    env: { ...process.env, TMPDIR: tmp, PIP_REQUIRE_VIRTUALENV: '0' },
    timeoutMs: 60 * 60_000,
  }).finally(() => clearInterval(ticker))
  if (result.ok) return join(wheels, readdirSync(wheels)[0] ?? '')
  const trouble = /connection broken by '(\w+)|(Could not fetch URL)/.exec(result.output)
  if (!trouble && /No matching distribution/.test(result.output)) {
    throw badInput('HOST_VERSION_UNKNOWN', `pip finds no ${wanted} for this machine.`, '')
  }
  const cause = trouble ? `its index does not answer (${trouble[1] ?? trouble[2]}).` : lastLines(result.output, 3)
  throw machineLacks('INDEX_UNREACHABLE', `pip could not get ${wanted}: ${cause}`, '')
}

/** The user's own pip, else a private one in `folder`. */
async function findPip(folder: string): Promise<string[]> {
  const works = async (command: string[]): Promise<boolean> =>
    findOnPath(command[0] ?? '').length > 0 && (await run(command, { timeoutMs: 300_000 })).ok
  for (const pip of [['python3', '-m', 'pip'], ['pip3'], ['pip']]) if (await works([...pip, '--version'])) return pip
  const makers = [
    ['python3', '-m', 'venv', folder],
    ['micromamba', 'create', '--yes', '--quiet', '--override-channels', '-c', 'conda-forge', '-p', folder, 'pip'],
  ]
  for (const maker of makers) {
    if (await works(maker)) return [join(folder, 'bin/python'), '-m', 'pip']
    remove(folder)
  }
  throw machineLacks('NO_PIP', "There is no pip, and neither Python's venv nor micromamba to make one.", '')
}

function bytesIn(folder: string): number {
  try {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    return files.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0)
  } catch {
    // pip is moving them.
    return 0
  }
}
