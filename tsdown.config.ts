import { defineConfig } from 'tsdown'

export default defineConfig({
  entry: 'src/**/*.ts',
  // One output file a source file: commands load only what they use, and in-host plugins stay loadable alone.
  unbundle: true,
  fixedExtension: false,
  // The kit and the in-host plugins also run in a user's own DSH, and this is the oldest Node that DSH supports.
  target: 'node22.19',
  sourcemap: true,
  dts: false,
  deps: { neverBundle: [/^@deepseek-ai\//] },
})
