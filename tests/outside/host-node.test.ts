import { join } from 'node:path'
import { expect, test } from 'vitest'
import { callHost } from '../../src/host/web-ui/requests.ts'
import { ask } from '../support/browser.ts'
import { lockedEntry, newMachine, writeFiles } from '../support/machine.ts'
import { startModel } from '../support/model.ts'
import { copyOfHello } from '../support/plugins.ts'
import { openDshWeb } from '../support/web.ts'

test("what dsh-dev builds and installs runs in a user's DSH on the oldest Node that DSH supports", async () => {
  const node = process.env.OLDEST_HOST_NODE
  const machine = newMachine({ LLM_BASE_URL: (await startModel()).baseUrl })
  expect((await machine.run([node, '--version'])).stdout).toMatch(/^v22\.19\./)
  await machine.cli(['new', 'card', '--template', 'web-ui'])
  const installed = await machine.cli(['install', '--plugin', copyOfHello(), '--plugin', 'card'])
  expect(installed.status, installed.output).toBe(0)

  writeFiles(machine.dir, { 'old-dsh': `#!/bin/sh\nexec '${node}' '${lockedEntry()}' "$@"` })
  machine.env.DSH_BIN = join(machine.dir, 'old-dsh')
  const { page, url, seen } = await openDshWeb(machine)
  expect(await ask(page, 'call greet {"name":"Ada"}')).toContain('Hello, Ada!')
  expect(await callHost(url, '/dsh-card', 'tip')).toContain('watch this card change')
  expect(seen.output).not.toContain('did not activate')
})
