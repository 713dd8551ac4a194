import { expect, test } from 'vitest'
import { annotations, sarif } from '../../src/report/code-scanning.ts'
import { withWaivers } from '../../src/report/finding.ts'
import { junitXml } from '../../src/report/junit.ts'
import { RULES } from '../../src/rules/stages.ts'
import { tempDir, writeFiles } from '../support/machine.ts'

const FINDINGS = [
  { name: 'Unload', status: 'fail', code: 'LEFTOVER', detail: 'A <timer>.\nMore.', file: 'index.js', line: 5 },
  { name: 'Patch rows', status: 'fail', code: 'UNMATCHED_ROW', detail: 'No answer (api.example.com:443)' },
]

function suites() {
  const dir = writeFiles(tempDir(), { 'index.js': '' })
  return [{ name: 'host', dir, findings: withWaivers(FINDINGS, { UNMATCHED_ROW: 'for a later host' }) }]
}

test('JUnit has the code of each failure and warning', () => {
  const xml = junitXml(suites())
  expect(xml).toMatch(/<failure [^>]*type="LEFTOVER"/)
  expect(xml).toMatch(/<system-out>[^<]*\[UNMATCHED_ROW\]/)
})

test('SARIF has the place of a finding, its waiver, and the help of its rule', () => {
  const [{ tool, results }] = sarif(suites(), RULES).runs
  const placeOf = ({ locations: [{ physicalLocation }] }) => [
    physicalLocation.artifactLocation.uri,
    physicalLocation.region.startLine,
  ]
  expect(results.map(placeOf)).toEqual([
    ['index.js', 5],
    ['package.json', 1],
  ])
  expect(results[1]).toMatchObject({ level: 'warning', suppressions: [{ justification: 'for a later host' }] })
  expect(tool.driver.rules[0]).toMatchObject({
    id: 'LEFTOVER',
    help: { text: RULES.find(({ code }) => code === 'LEFTOVER').help },
  })
})

test('GitHub gets one annotation for each finding that is not waived', () => {
  expect(annotations(suites())).toEqual([expect.stringMatching(/^::error file=index\.js,line=5,title=LEFTOVER.*%0A/)])
})
