import { spawnSync } from 'node:child_process'
import { isMainThread } from 'node:worker_threads'

let runner: string | undefined

/**
 * Names the run of the tests that this worker is part of, so that its plugin is built once. In watch mode and in an
 * editor one runner serves many runs, with edits between them, and then there is no such name.
 */
export function testRun(): string | undefined {
  const pid = String(isMainThread ? process.ppid : process.pid)
  runner ??= spawnSync('ps', ['-ww', '-o', 'pid=,lstart=,args=', '-p', pid], { encoding: 'utf8' }).stdout ?? ''
  const { VITEST_MODE, TEST_WORKER_INDEX, PWTEST_WATCH } = process.env
  const isVitestRun = VITEST_MODE === 'RUN' && !process.env.VITEST_VSCODE
  const isPlaywrightRun = TEST_WORKER_INDEX !== undefined && !PWTEST_WATCH && / test(?!.* --ui)(\s|$)/.test(runner)
  return runner && (isVitestRun || isPlaywrightRun) ? runner.trim().split(/\s+/, 6).join(' ') : undefined
}
