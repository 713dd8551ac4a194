import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Page } from '@playwright/test'
import { entryFiles } from '../project/entries.ts'
import type { Plugin } from '../project/plugin.ts'
import { writeText } from '../util/files.ts'

/** While Node collects coverage, as under c8, adds that of the plugin's browser code to it. */
export async function collectPageCoverage(page: Page, plugin: Plugin): Promise<AsyncDisposable | undefined> {
  const folder = process.env.NODE_V8_COVERAGE
  const client = entryFiles(plugin.manifest).get('./client')
  if (!folder || !client) return undefined
  await page.coverage.startJSCoverage({ resetOnNavigation: false })
  return {
    async [Symbol.asyncDispose]() {
      const scripts = page.isClosed() ? [] : await page.coverage.stopJSCoverage()
      const own = scripts.filter(({ url }) => url.includes(`/plugins/${plugin.name}/`))
      const result = own.map(({ scriptId, functions }) => ({
        scriptId,
        functions,
        url: pathToFileURL(join(plugin.dir, client)).href,
      }))
      writeText(join(folder, `coverage-page-${randomUUID()}.json`), JSON.stringify({ result }))
    },
  }
}
