import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/containers/*.test.ts'],
    globalSetup: ['tests/support/global-setup.ts', 'tests/containers/support/global-setup.ts'],
    testTimeout: 300_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 500 } },
  },
})
