import { globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { afterAll } from 'vitest'

fc.configureGlobal({ seed: 20261231, numRuns: 200 })

// Half a coverage file, from a process that is killed or is still writing, would fail the whole run.
// So processes write to a folder of their own, and vitest is handed only what is whole.
const handedOver = process.env.NODE_V8_COVERAGE
if (handedOver) {
  const written = (process.env.NODE_V8_COVERAGE = join(handedOver, 'written'))
  afterAll(() => {
    for (const name of globSync('*.json', { cwd: written })) {
      const result = scriptsIn(join(written, name)).filter(({ url }) => url.includes('/dist/'))
      writeFileSync(join(handedOver, name), JSON.stringify({ result }))
      rmSync(join(written, name))
    }
  })
}

function scriptsIn(path) {
  try {
    return JSON.parse(readFileSync(path, 'utf8')).result
  } catch {
    return []
  }
}
