import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { brokenHostOnPath } from '../support/broken-host.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'

/** Desktop's command runs a file inside an archive, which only Electron can read. */
const AS_DESKTOP = `require('node:fs').writeFileSync(__dirname + '/app.asar', '')
process.argv[1] = __dirname + '/app.asar/dsh/node_modules/@deepseek-ai/dsh-desktop-host/lib/cli.js'`

test("Desktop's dsh gives way to the same version from the cache, but not where it was named or for its own home", async () => {
  const { machine, dsh } = brokenHostOnPath(AS_DESKTOP)
  const cwd = writePlugin({ body: toolSource('say') })
  const { status, stdout, stderr } = await machine.cli(['call', 'say', '--json'], { cwd })
  const replacedHost = {
    dsh,
    version: '0.2.1-rc.2',
    usedVersion: '0.2.1-rc.2',
    reason: expect.stringContaining('Desktop'),
  }
  expect([status, JSON.parse(stdout)], stderr).toMatchObject([0, { text: 'say ran', replacedHost }])
  expect(stderr).toMatch(/^Using DSH 0\.2\.1-rc\.2 in place of \S+dsh\. .*\n$/)

  const named = await machine.cli(['call', 'say', '--json'], { cwd, env: { DSH_BIN: dsh } })
  const installed = await machine.cli(['install', '--json'], { cwd })
  for (const refused of [named, installed])
    expect([refused.status, JSON.parse(refused.stdout).error.code]).toEqual([3, 'HOST_PACKED'])
  expect(existsSync(machine.dshHome)).toBe(false)
})

test('another program that is called dsh gives way to the default host', async () => {
  const { machine } = brokenHostOnPath("console.log('Distributed Shell'); process.exit(0)")
  const { status, stdout } = await machine.cli(['api', 'tools', '--json'], { cwd: writePlugin() })
  const { replacedHost } = JSON.parse(stdout)
  expect([status, replacedHost]).toMatchObject([0, { version: null, usedVersion: '0.2.1-rc.2' }])
})
