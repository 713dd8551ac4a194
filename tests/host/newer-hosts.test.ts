import { readdirSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { linkHostPackages } from '../../src/host/package-links.ts'
import { lockedEntry, newMachine, tempDir, writeFiles } from '../support/machine.ts'
import { toolSource, writePlugin } from '../support/plugins.ts'

// These hosts cannot be installed here. Each test gives the locked host one trait that their source shows.

test("the links that we make for a host are the host's own", async () => {
  const [ours, home] = [tempDir(), tempDir()]
  await newMachine({ DSH_HOME: home }).run([process.execPath, lockedEntry(), '--profile', 'web', '--dump-config'])
  const theirs = join(home, 'profiles/node_modules')
  linkHostPackages(lockedEntry(), ours)
  const packages = (dir) =>
    readdirSync(join(dir, '@deepseek-ai')).map((name) => realpathSync(join(dir, '@deepseek-ai', name)))
  expect(packages(ours)).toEqual(packages(theirs))
})

test('a host that makes no profiles/node_modules is driven, through a wrapper too', async () => {
  const machine = newMachine()
  const wrapper = `#!/bin/sh
'${process.execPath}' '${lockedEntry()}' "$@" || exit
case "$*" in *--dump-config*) rm -rf "$DSH_HOME/profiles/node_modules" ;; esac
`
  const env = { DSH_BIN: join(writeFiles(tempDir(), { dsh: wrapper }), 'dsh'), XDG_CACHE_HOME: tempDir() }
  const called = await machine.cli(['call', 'ping'], { cwd: writePlugin({ body: toolSource('ping') }), env })
  expect([called.status, called.stdout], called.stderr).toEqual([0, 'ping ran\n'])
})

test("compaction that keeps headroom gets a policy that fits the model, beside the user's own", async () => {
  const head = `import z from '@deepseek-ai/schemastery'
    export const Config = z.object({ headroomTokens: z.number(), modelPolicies: z.array(z.any()) })`
  const theirs = { provider: 'other', model: 'big', headroomTokens: 1 }
  const cwd = writePlugin({
    head,
    body: toolSource('policies', 'JSON.stringify(ctx.fiber.config.modelPolicies)'),
    files: { 'dsh-dev.yml': JSON.stringify({ version: 1, config: { sample: { modelPolicies: [theirs] } } }) },
  })
  const called = await newMachine().cli(['call', 'policies'], { cwd })
  expect(called.status, called.stderr).toBe(0)
  expect(JSON.parse(called.stdout)).toEqual([
    theirs,
    { provider: 'local', model: 'qwen3-4b-instruct', headroomTokens: 4096, maxTokens: 4096 },
    { provider: 'local', model: 'qwen3-4b-systemone', headroomTokens: 4096, maxTokens: 4096 },
  ])
})
