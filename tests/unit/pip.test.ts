import { basename, join } from 'node:path'
import { strToU8, zipSync } from 'fflate'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WHEEL_PLATFORMS, downloadWheel } from '../../src/host/acquire/pip.ts'
import { tempDir, writeFiles } from '../support/machine.ts'

const NAME = 'deepseek_harness_runtime_bin-9.0.0'

function wheelFor(tag) {
  const files = {
    [`${NAME}.dist-info/METADATA`]: strToU8(
      'Metadata-Version: 2.1\nName: deepseek-harness-runtime-bin\nVersion: 9.0.0\n',
    ),
    [`${NAME}.dist-info/WHEEL`]: strToU8(`Wheel-Version: 1.0\nTag: py3-none-${tag}\n`),
  }
  return [`${NAME}-py3-none-${tag}.whl`, Buffer.from(zipSync(files))]
}

test("pip gets the wheel for Node's platform, and not for its own Python's", async () => {
  const wheels = writeFiles(tempDir(), Object.fromEntries(Object.values(WHEEL_PLATFORMS).map(wheelFor)))
  vi.stubEnv('PIP_NO_INDEX', '1')
  vi.stubEnv('PIP_FIND_LINKS', wheels)
  onTestFinished(() => vi.unstubAllEnvs())
  const wheel = await downloadWheel('9.0.0', join(tempDir(), 'into'), 'darwin-arm64')
  expect(basename(wheel)).toBe(`${NAME}-py3-none-macosx_14_0_arm64.whl`)
})
