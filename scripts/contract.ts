// Holds a host to every clause of the contract, and exits 1 if it fails one.
// Usage: npm run contract -- VERSION_OR_TAG, or with DSH_BIN and no argument
import { findHost } from '../src/host/host.ts'
import { ALL_FEATURES, clauseOf } from '../src/runtime/contract/clauses.ts'
import { examineHost } from '../src/runtime/contract/proof.ts'
import { Exit, reportable } from '../src/util/errors.ts'

try {
  const [version] = process.argv.slice(2)
  const host = await findHost(version ? { version } : { bin: process.env.DSH_BIN })
  const verdicts = await examineHost(host, ALL_FEATURES)
  console.log(`DSH ${host.version}`)
  for (const feature of ALL_FEATURES) {
    const cause = verdicts[feature]
    console.log(cause ? `FAIL ${clauseOf(feature).title}: ${cause}` : `ok   ${clauseOf(feature).title}`)
    if (cause) process.exitCode = Exit.failed
  }
} catch (error) {
  const { message, nextStep, exitCode } = reportable(error)
  console.error(`error ${message}\n${nextStep}`)
  process.exitCode = exitCode
}
