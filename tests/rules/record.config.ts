import { defineConfig } from 'vitest/config'
import base from '../../vitest.config.ts'

export default defineConfig({
  ...base,
  test: { ...base.test, include: ['tests/rules/record.ts'], testTimeout: 600_000 },
})
