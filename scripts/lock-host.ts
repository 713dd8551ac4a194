// Locks a published host, if it passes the quick part of the contract. The newest locked host is the default.
// Usage: npm run lock-host -- VERSION
import { copyFileSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { HOST_SCOPE, type HostLock, type WheelLock } from '../src/host/acquire/locks.ts'
import { WHEEL_PLATFORMS, downloadWheel } from '../src/host/acquire/pip.ts'
import { PNPM_LOCK } from '../src/host/acquire/store.ts'
import { downloadLandlockRun, sha256Of } from '../src/host/acquire/wheel.ts'
import { hostPackages } from '../src/host/adapter/survey.ts'
import { lockedOutlinePath } from '../src/host/api/outline.ts'
import { readOutline } from '../src/host/api/read-outline.ts'
import { QUICK_FEATURES } from '../src/runtime/contract/clauses.ts'
import { provenHost, requireFeature } from '../src/runtime/contract/proof.ts'
import { DevError, badInput } from '../src/util/errors.ts'
import { jsonText, writeText } from '../src/util/files.ts'
import { tempFolder } from '../src/util/temp-folder.ts'
import { packagePath } from '../src/util/paths.ts'

async function sumsOf(version: string, packages: Record<string, string>): Promise<WheelLock> {
  using scratch = tempFolder()
  const sums: WheelLock = { wheels: [], landlockRun: [] }
  for (const platform of Object.keys(WHEEL_PLATFORMS))
    sums.wheels.push(sha256Of(await downloadWheel(version, join(scratch.path, platform), platform)))
  const addon = `${HOST_SCOPE}node-addon-system`
  for (const arch of packages[addon] ? ['x64', 'arm64'] : []) {
    const spec = `${addon}-linux-${arch}@${packages[addon]}`
    sums.landlockRun.push(sha256Of(await downloadLandlockRun(spec, join(scratch.path, arch))))
  }
  return sums
}

try {
  const [wanted] = process.argv.slice(2)
  if (!wanted) throw badInput('USAGE', 'No version was given.', 'Usage: npm run lock-host -- VERSION')
  const host = await provenHost({ version: wanted })
  for (const feature of QUICK_FEATURES) await requireFeature(host, feature)
  const { version, cacheDir = '' } = host
  const packages = hostPackages(host)
  // Those for one platform would make the lock differ by the machine that wrote it.
  const names = Object.keys(packages).filter((name) => !/-(linux|darwin)-/.test(name))
  const groups = [...Map.groupBy(names.toSorted(), (name) => packages[name])]
  const isFromNpm = existsSync(join(cacheDir, 'pnpm-lock.yaml'))
  const lock: HostLock = {
    ...(isFromNpm ? {} : { sha256: await sumsOf(version, packages) }),
    packages: Object.fromEntries(groups.map(([at, group]) => [at, group.map((name) => name.slice(HOST_SCOPE.length))])),
  }
  writeText(packagePath('dev/hosts', version, 'host.json'), jsonText(lock))
  writeText(lockedOutlinePath(version), jsonText(await readOutline(host)))
  for (const name of isFromNpm ? PNPM_LOCK : [])
    copyFileSync(join(cacheDir, name), packagePath('dev/hosts', version, name))
  console.log(`dev/hosts/${version} locks DSH ${version}. Run the tests: they hold it to the whole contract.`)
} catch (error) {
  if (!(error instanceof DevError)) throw error
  console.error(`error ${error.message}\n${error.nextStep}`)
  process.exitCode = error.exitCode
}
