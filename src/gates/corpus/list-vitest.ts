// A program, run in a plugin's folder. `vitest list` leaves out the tests that are skipped, whose tapes are still theirs.
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'

const [report = '', config] = process.argv.slice(2)
const entry = createRequire(`${process.cwd()}/`).resolve('vitest/node')
const { createVitest }: typeof import('vitest/node') = await import(pathToFileURL(entry).href)
const vitest = await createVitest('test', { watch: false, allowOnly: true, ...(config && { config }) })
const { testModules, unhandledErrors } = await vitest.collect([], { staticParse: false })
const errors = [
  ...unhandledErrors,
  ...testModules.flatMap((file) => [file, ...file.children.allSuites()].flatMap((suite) => suite.errors())),
]
const tests = testModules.flatMap((file) =>
  [...file.children.allTests()].map(({ fullName }) => ({ file: file.moduleId, titles: fullName.split(' > ') })),
)
writeFileSync(report, JSON.stringify(tests))
for (const error of errors) console.error((error as Error).message)
await vitest.close()
process.exit(errors.length > 0 ? 1 : 0)
