import { spawnSync } from 'node:child_process'
import { isMainThread } from 'node:worker_threads'
import { isPlaywrightWatching } from './playwright-internals.ts'

/** The runner's process id and start time are the first six words of its line. */
const IDENTITY_WORDS = 6

let runnerLine: string | undefined

/**
 * Names the run of the tests that this worker is part of, so that its plugin is built once. In watch mode and in an
 * editor one runner serves many runs, with edits between them, and then there is no such name.
 */
export function testRun(): string | undefined {
  runnerLine ??= describeRunner()
  if (!runnerLine || !(isSingleVitestRun() || isSinglePlaywrightRun(runnerLine))) return undefined
  return runnerLine.split(/\s+/, IDENTITY_WORDS).join(' ')
}

function describeRunner(): string {
  const pid = String(isMainThread ? process.ppid : process.pid)
  const { stdout } = spawnSync('ps', ['-ww', '-o', 'pid=,lstart=,args=', '-p', pid], { encoding: 'utf8' })
  return stdout?.trim() ?? ''
}

function isSingleVitestRun(): boolean {
  return process.env.VITEST_MODE === 'RUN' && !process.env.VITEST_VSCODE
}

function isSinglePlaywrightRun(commandLine: string): boolean {
  const isWorker = process.env.TEST_WORKER_INDEX !== undefined
  return isWorker && !isPlaywrightWatching() && / test(?!.* --ui)(\s|$)/.test(commandLine)
}
