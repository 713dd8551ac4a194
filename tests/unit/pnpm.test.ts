import { createServer } from 'node:http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { installPackages, isRegistryFailure } from '../../src/host/acquire/pnpm.ts'
import { listen } from '../../src/util/http.ts'
import { tempDir } from '../support/machine.ts'

/** How an install with the real pnpm fails, from a registry that answers all requests with `status`. */
async function failureOf(status, spec) {
  await using registry = await listen(createServer((_request, response) => response.writeHead(status).end('{}')))
  vi.stubEnv('pnpm_config_registry', `http://127.0.0.1:${registry.port}/`)
  vi.stubEnv('pnpm_config_fetch_retries', '0')
  vi.stubEnv('XDG_DATA_HOME', tempDir())
  vi.stubEnv('XDG_CACHE_HOME', tempDir())
  onTestFinished(() => void vi.unstubAllEnvs())
  return await installPackages([spec], tempDir()).catch((error) => error)
}

test.each(['@some/package', '@some/package@1.0.0'])('a registry that lacks %s is said to lack it', async (spec) => {
  expect(await failureOf(404, spec)).toMatchObject({
    code: 'PACKAGE_MISSING',
    message: expect.stringContaining('the registry has no @some/package.'),
  })
})

test.each([401, 429, 503])('a registry that answers %s is at fault itself', async (status) => {
  const { code, message } = await failureOf(status, 'some-package@1.0.0')
  expect([code, isRegistryFailure(message)]).toEqual(['INSTALL_FAILED', true])
})
