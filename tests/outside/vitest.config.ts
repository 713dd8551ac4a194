import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/outside/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    testTimeout: 600_000,
    expect: { requireAssertions: true },
  },
})
