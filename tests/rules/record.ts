// "npm run evidence" runs this: it takes each run's plugin through the scenarios on the real host, and saves what they gather.
import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { builtCodeCommand } from '../support/built-code.ts'
import { newMachine, tempDir } from '../support/machine.ts'
import { writeCasePlugin } from './cases.ts'
import { RUNS, evidencePath } from './runs.ts'

const GATHER = `const { subject } = await (await load('gates/check/package/subject.js')).preparePackage([process.cwd()], process.env.TMPDIR)
const host = await (await load('host/host.js')).findHost({ version: process.argv[1] })
const { evidence } = await (await load('gates/check/on-host.js')).gatherOnHost(subject, host)
console.log(JSON.stringify(evidence))`

const LONGEST_TEXT = 120

/** Keeps the file small: a text of the host's is cut to its start and a digest, and what repeats becomes an alias. */
function compact(value, key, seen) {
  if (typeof value === 'string') {
    if (value.length <= LONGEST_TEXT || /^(message|cause|description|openError|nextStep|detail|result)$/.test(key))
      return value
    return `${value.slice(0, 40)}… ${createHash('sha256').update(value).digest('hex').slice(0, 8)}`
  }
  if (typeof value !== 'object' || value === null) return value
  const copy = Array.isArray(value)
    ? value.map((item) => compact(item, key, seen))
    : Object.fromEntries(
        Object.entries(value).map(([name, inner]) => [name, isWhole(name) ? inner : compact(inner, name, seen)]),
      )
  const text = JSON.stringify(copy)
  return text.length < 200 ? copy : seen.getOrInsert(text, copy)
}

function isWhole(key) {
  return /^(loggedErrors|pages|reload|calls)$/.test(key)
}

test.each(Object.keys(RUNS))('%s', async (run) => {
  const machine = newMachine({ DSH_BIN: undefined })
  const cwd = writeCasePlugin(tempDir(), run)
  const version = RUNS[run].host ? [RUNS[run].host] : []
  const { status, stdout, output } = await machine.run(builtCodeCommand(GATHER, ...version), { cwd })
  expect(status, output).toBe(0)
  const evidence = JSON.parse(stdout.replace(new RegExp(`${RegExp.escape(machine.tmp)}/[\\w-]+`, 'g'), '/temporary'))
  writeFileSync(evidencePath(run), stringify(compact(evidence, '', new Map()), { lineWidth: 0 }))
})
