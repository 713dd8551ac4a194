import { randomUUID } from 'node:crypto'
import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Page } from '@playwright/test'
import type { Plugin } from '../project/plugin.ts'
import { servedCode } from '../runtime/page-stack.ts'
import { readText, writeText } from '../util/files.ts'

/** A file's source map, in the form of Node's coverage files. With relative sources, c8 would count every line as covered. */
function sourceMapCache(file: string): object {
  const url = pathToFileURL(file).href
  const map: { sources: string[] } | null = JSON.parse(readText(`${file}.map`, 64) ?? 'null')
  if (!map) return {}
  const sources = map.sources.map((source) => resolve(dirname(file), source))
  return { [url]: { data: { ...map, sources } } }
}

/** While Node collects coverage, as under c8, adds that of the plugin's browser code to it. */
export async function collectPageCoverage(page: Page, plugin: Plugin): Promise<AsyncDisposable | undefined> {
  const folder = process.env.NODE_V8_COVERAGE
  if (!folder) return undefined
  const { file, own: code } = servedCode(plugin)
  if (!code) return undefined
  await page.coverage.startJSCoverage({ resetOnNavigation: false })
  return {
    async [Symbol.asyncDispose]() {
      const scripts = page.isClosed() ? [] : await page.coverage.stopJSCoverage()
      // Newer hosts serve many plugins as one script.
      const result = scripts.flatMap(({ scriptId, functions, source = '' }) => {
        const start = source.indexOf(code)
        const own = functions
          .map((one) => ({
            ...one,
            ranges: one.ranges.map(({ count, startOffset, endOffset }) => ({
              count,
              startOffset: startOffset - start,
              endOffset: endOffset - start,
            })),
          }))
          .filter(({ ranges }) =>
            ranges.every(({ startOffset, endOffset }) => startOffset >= 0 && endOffset <= code.length),
          )
        return start < 0 ? [] : { scriptId, functions: own, url: pathToFileURL(file).href }
      })
      writeText(
        join(folder, `coverage-page-${randomUUID()}.json`),
        JSON.stringify({ result, 'source-map-cache': sourceMapCache(file) }),
      )
    },
  }
}
