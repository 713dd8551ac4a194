import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/unit/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    coverage: {
      // The plugin runs inside the host, which is another process.
      autoAttachSubprocess: true,
      include: ['src/**', 'lib/*.js'],
      // Browser code is in the report of coverage:e2e.
      exclude: ['src/client/**', 'lib/client.js'],
      reportsDirectory: 'reports/coverage',
      thresholds: { lines: 85 },
    },
  },
})
