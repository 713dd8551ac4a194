import { createHash } from 'node:crypto'
import {
  chmodSync,
  copyFileSync,
  createWriteStream,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { pathToFileURL } from 'node:url'
import { openPromise } from 'yauzl'
import { progress } from '../../report/terminal.ts'
import { machineLacks, messageOf } from '../../util/errors.ts'
import { remove, writeText } from '../../util/files.ts'
import { stopSignal } from '../../util/interrupt.ts'
import { packagePath } from '../../util/paths.ts'
import { run } from '../../util/process.ts'
import { yamlText } from '../../util/yaml.ts'
import { explainCrash } from '../adapter/crash.ts'
import { disableIncompleteRows } from './incomplete-rows.ts'
import { HOST_SCOPE, type WheelLock } from './locks.ts'
import { downloadWheel } from './pip.ts'
import { installPackages } from './pnpm.ts'

const PLATFORM = `${process.platform}-${process.arch}`

/**
 * Makes an ordinary host in `dir` from the wheel of DSH's makers. That holds one executable, with the whole package
 * tree inside it, and a few programs beside it.
 */
export async function installWheel(version: string, dir: string, lock?: WheelLock): Promise<void> {
  const scratch = join(dir, 'scratch')
  const wheel = await downloadWheel(version, scratch)
  refuseOtherContent(wheel, lock?.wheels)
  progress('  unpacking')
  const executable = await extractPrograms(wheel, scratch)
  const modules = join(dir, 'node_modules')
  await copyPackagesOut(executable, modules, scratch)
  hoistHostPackages(modules)
  placeProgram(`${executable}-rg`, join(modules, `@vscode/ripgrep-${PLATFORM}/bin/rg`))
  if (process.platform === 'darwin') {
    for (const folder of ['build/Release', `prebuilds/${PLATFORM}`])
      placeProgram(`${executable}-spawn-helper`, join(modules, 'node-pty', folder, 'spawn-helper'))
  }
  await addSandboxLauncher(modules, scratch, lock)
  await disableIncompleteRows(dir)
  remove(scratch)
}

export function sha256Of(path: string): string {
  return createHash('sha256').update(readFileSync(path)).digest('hex')
}

function refuseOtherContent(path: string, sums: string[] | undefined): void {
  if (!sums || sums.includes(sha256Of(path))) return
  throw machineLacks(
    'WRONG_CHECKSUM',
    `The SHA-256 of ${basename(path)} is not the locked one, so it was not used.`,
    '',
  )
}

/** Returns the path of the host's executable. */
async function extractPrograms(wheel: string, into: string): Promise<string> {
  const names: string[] = []
  try {
    const zip = await openPromise(wheel)
    for await (const entry of zip.eachEntry()) {
      const name = /\/runtime\/(deepseek-harness[\w-]+)$/.exec(entry.fileName)?.[1]
      if (!name) continue
      const file = createWriteStream(join(into, name), { mode: 0o755 })
      await pipeline(await zip.openReadStreamPromise(entry), file, { signal: stopSignal() })
      names.push(name)
    }
  } catch (error) {
    stopSignal().throwIfAborted()
    throw machineLacks('BAD_WHEEL', `${basename(wheel)} could not be unpacked: ${messageOf(error)}`, '')
  }
  const executable = names.find((name) => names.includes(`${name}-rg`))
  if (!executable) throw machineLacks('BAD_WHEEL', `${basename(wheel)} holds no dsh program.`, '')
  return join(into, executable)
}

/** Only code that runs inside the executable can read its files, so a row of ours does the copying. */
async function copyPackagesOut(executable: string, modules: string, scratch: string): Promise<void> {
  const patch = join(scratch, 'patch.yml')
  const copier = join(scratch, 'copier.mjs')
  copyFileSync(packagePath('dist/host/inside/rows/copy-packages.js'), copier)
  writeText(patch, yamlText([{ insert: [{ id: 'dsh-dev-copier', name: pathToFileURL(copier).href }] }]))
  const env = { HOME: scratch, TMPDIR: scratch, DSH_HOME: scratch, DSH_TELEMETRY_DISABLED: '1', COPY_TO: modules }
  const result = await run([executable, '--profile', 'sdk-minimal', '--patch', patch], { cwd: scratch, env })
  if (result.ok && result.stdout.includes('packages copied')) return
  throw machineLacks('BAD_WHEEL', `Its program did not give up its packages: ${explainCrash(result.output)}`, '')
}

/** The wheel nests many, and has some twice. A plugin finds only those at the top, and Cordis must be there once. */
function hoistHostPackages(modules: string): void {
  const top = join(modules, HOST_SCOPE)
  const hoistFrom = (dir: string): void => {
    const nested = join(dir, 'node_modules', HOST_SCOPE)
    for (const name of existsSync(nested) ? readdirSync(nested) : []) {
      hoistFrom(join(nested, name))
      if (!existsSync(join(top, name))) renameSync(join(nested, name), join(top, name))
    }
    remove(nested)
  }
  for (const name of readdirSync(top)) hoistFrom(join(top, name))
}

function placeProgram(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true })
  copyFileSync(from, to)
  chmodSync(to, 0o755)
}

/** The bash sandbox needs it where there is no bubblewrap. The wheel has its package, without the program. */
async function addSandboxLauncher(modules: string, scratch: string, lock: WheelLock | undefined): Promise<void> {
  const names = ['system', 'landlock-run'].map((addon) => `${HOST_SCOPE}node-addon-${addon}-${PLATFORM}`)
  const name = names.find((one) => existsSync(join(modules, one, 'package.json')))
  if (process.platform !== 'linux' || !name) return
  const { version } = JSON.parse(readFileSync(join(modules, name, 'package.json'), 'utf8'))
  const launcher = await downloadLandlockRun(`${name}@${version}`, join(scratch, 'sandbox'))
  refuseOtherContent(launcher, lock?.landlockRun)
  placeProgram(launcher, join(modules, name, 'bin/landlock-run'))
}

export async function downloadLandlockRun(spec: string, into: string): Promise<string> {
  // Forced, so that the lock can be made for other platforms too.
  await installPackages([spec], into, ['--force'])
  return join(into, 'node_modules', spec.replace(/(?<=.)@.*/, ''), 'bin/landlock-run')
}
