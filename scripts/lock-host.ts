// Moves the locked host to another published version, if that version boots.
// Usage: npm run lock-host -- VERSION
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { LOCK_FILES } from '../src/host/store.ts'
import { provenHost } from '../src/instance/proof.ts'
import { DevError, badInput } from '../src/support/errors.ts'
import { packagePath } from '../src/support/paths.ts'

try {
  const [version] = process.argv.slice(2)
  if (!version) throw badInput('USAGE', 'No version was given.', 'Usage: npm run lock-host -- VERSION')
  const host = await provenHost({ version })
  for (const name of LOCK_FILES) copyFileSync(join(host.cacheDir ?? '', name), packagePath('dev/host', name))
  console.log(
    `dev/host now locks DSH ${host.version}. Run the tests, then update the baselines and record the tape again.`,
  )
} catch (error) {
  if (!(error instanceof DevError)) throw error
  console.error(`error ${error.message}\n${error.nextStep}`)
  process.exitCode = error.exitCode
}
