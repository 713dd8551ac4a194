import { globSync, readFileSync, rmSync, statSync } from 'node:fs'
import * as fc from 'fast-check'
import { afterAll } from 'vitest'

fc.configureGlobal({ seed: 20261231, numRuns: 200 })

/** Node writes a coverage file in blocks of this size, so only one of whole blocks can have been cut short. */
const BLOCK = 4096

// A process that is killed as it exits leaves half a file, which would fail the whole run.
afterAll(() => {
  const folder = process.env.NODE_V8_COVERAGE
  for (const name of folder ? globSync('*.json', { cwd: folder }) : []) {
    const path = `${folder}/${name}`
    try {
      if (statSync(path).size % BLOCK === 0) JSON.parse(readFileSync(path, 'utf8'))
    } catch {
      rmSync(path, { force: true })
    }
  }
})
