import { defineConfig } from 'vitest/config'
import { SlowestFirst } from './tests/support/sequencer.ts'

export default defineConfig({
  // Tests import what is built, as the commands that they start do: coverage from two compilers does not add up.
  resolve: { alias: [{ find: /^(?:\.\.\/)+src\/(.*)\.ts$/, replacement: `${import.meta.dirname}/dist/$1.js` }] },
  test: {
    server: { deps: { external: [/\/dist\//] } },
    include: ['tests/{unit,rules,host}/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    setupFiles: 'tests/support/setup.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    sequence: { sequencer: SlowestFirst },
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
    coverage: {
      // Most tests run the built command, so its processes count, mapped back to the source.
      autoAttachSubprocess: true,
      include: ['src/**/*.ts', 'dist/**/*.js'],
      // The first two are other people's code. The last two run only in the browser, where they are tested but Node cannot measure them.
      exclude: [
        'dist/_virtual/**',
        '{src,dist}/vendor/**',
        '{src,dist}/dev/inspector/page/**',
        '{src,dist}/host/web-ui/slot-spy.*',
      ],
      reporter: [['text', { skipFull: true, maxCols: 120 }], 'html'],
      reportOnFailure: true,
      thresholds: { lines: 85 },
    },
  },
})
