import { globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import * as fc from 'fast-check'
import { afterAll, inject } from 'vitest'
import { ROOT } from './machine.ts'

fc.configureGlobal({ seed: 20261231, numRuns: 200 })

const BUILD = pathToFileURL(join(ROOT, 'dist/')).href
/** What the fixtures run. See project-modules.ts. */
const COPY_OF_BUILD = pathToFileURL(join(inject('projectModules'), 'dsh-dev-platform/dist/')).href

// Half a coverage file, from a process that is killed or is still writing, would fail the whole run.
// So processes write to a folder of their own, and vitest is handed only what is whole.
const handedOver = process.env.NODE_V8_COVERAGE
if (handedOver) {
  const written = (process.env.NODE_V8_COVERAGE = join(handedOver, 'written'))
  afterAll(() => {
    for (const name of globSync('*.json', { cwd: written })) {
      const result = scriptsIn(join(written, name))
        .map((script) => ({ ...script, url: script.url.replace(COPY_OF_BUILD, BUILD) }))
        .filter(({ url }) => url.startsWith(BUILD))
      if (result.length > 0) writeFileSync(join(handedOver, name), JSON.stringify({ result }))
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
