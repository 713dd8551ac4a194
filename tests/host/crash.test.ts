import { expect, test } from 'vitest'
import { defaultVersion } from '../../src/host/acquire/locks.ts'
import { newMachine } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'

const HANDLED = "console.error(new Error('handled long ago'))"
const SECRET = 'made-up-0123456789abcdef'
const NEVER = 'new Promise(() => {})'

/** The error that `call` ends with, for a plugin that has `line` as line 6 of its index.js. */
async function errorOf(line, version?) {
  const stderr = await stderrOf(line, version)
  return stderr.slice(stderr.lastIndexOf('error DSH'))
}

async function stderrOf(line, version = defaultVersion()) {
  const cwd = writePlugin({
    body: `${HANDLED}\n${line}`,
    files: { 'dsh-dev.yml': 'companions: []\nenv: [MY_API_KEY]' },
  })
  const machine = newMachine({ DSH_BIN: undefined, DSH_HOST_VERSION: version, MY_API_KEY: SECRET })
  const { status, stderr } = await machine.cli(['call', 'end'], { cwd })
  expect(status).toBe(1)
  return stderr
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

test('the error is not lost behind long output', async () => {
  const print = "for (let at = 0; at < 5000; at++) console.error('x'.repeat(80))"
  const error = await errorOf(toolThat(`setTimeout(() => { ${print}; throw new Error('the real cause') })`))
  expect(error).toContain('crashed: the real cause (index.js:6)')
})

test('an error that is printed during the unload lends the crash no line', async () => {
  const error = await errorOf(
    `ctx.effect(() => () => ${HANDLED}); ${toolThat("setTimeout(() => { throw 'just text' })")}`,
  )
  expect(error).toContain("crashed: 'just text'\n")
})

test('output that ends in the middle of a secret is not quoted', async () => {
  const stderr = await stderrOf(toolThat('process.stdout.write(process.env.MY_API_KEY.slice(0, -1)); process.exit(1)'))
  expect(stderr).toContain('the last that it printed was')
  expect(stderr).not.toContain(SECRET.slice(0, 8))
})
