import { expect, test } from 'vitest'
import { defaultVersion } from '../../src/dsh/acquire/locks.ts'
import { newMachine } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'

const HANDLED = "console.error(new Error('handled long ago'))"
const NEVER = 'new Promise(() => {})'

/** The error that `call` ends with, for a plugin that has `line` as line 6 of its index.js. */
async function errorOf(line, version = defaultVersion()) {
  const cwd = writePlugin({ body: `${HANDLED}\n${line}`, files: { 'dsh-dev.yml': 'companions: []' } })
  const machine = newMachine({ DSH_BIN: undefined, DSH_HOST_VERSION: version })
  const { status, stderr } = await machine.cli(['call', 'end'], { cwd })
  expect(status).toBe(1)
  return stderr.slice(stderr.lastIndexOf('error DSH'))
}

function toolThat(statement) {
  return `const end = () => { ${statement}; return ${NEVER} }\n${toolSource('end', 'end()')}`
}

test.each([
  ['thrown', "setTimeout(() => { throw new TypeError('the real cause') })"],
  ['rejected', "Promise.reject(new RangeError('the real cause'))"],
])('a crash names the error that was %s, and not one that the plugin had handled', async (_kind, statement) => {
  expect(await errorOf(toolThat(statement))).toContain('crashed: the real cause (index.js:6)')
})

test('a failed start of an older host has the line of the throw', async () => {
  expect(await errorOf("throw new Error('the real cause')", '0.1.0-rc.8')).toContain('the real cause (index.js:6)')
})

test('an exit with no error is given no line', async () => {
  const error = await errorOf(toolThat('process.exit(7)'))
  expect(error).toMatch(/crashed: it exited[^]*process\.exit\(\)/)
  expect(error).not.toContain('index.js')
})
