import { type TestAPI, expect, test as base, vi } from 'vitest'
import type { Turn } from '../connector/turn.ts'
import { redactor } from '../report/redactor.ts'
import { shellWord } from '../report/terminal.ts'
import { type SendOptions, sendWithoutPage } from './conversation.ts'
import { type HostHandle, handleOf } from './handle.ts'
import { type TurnMatchers, turnMatchers } from './matchers.ts'
import { type HostOptions, inspectOf } from './options.ts'
import { SharedHosts } from './shared-hosts.ts'
import { startTestHost } from './test-host.ts'
import { redactConsole } from './worker-output.ts'

export type { ScriptedReply } from '../model/scripted.ts'
export type { HostOptions, Turn }
export { expect }

/** A running DSH with the plugin, and no browser. */
export interface Dsh extends HostHandle {
  /** Runs a prompt through the agent loop. Prompts of one test share a session. */
  send(prompt: string, options?: SendOptions): Promise<Turn>
}

interface Fixtures {
  dsh: Dsh
  dshOptions: HostOptions
  /** Keeps secrets out of a failing test's errors. */
  dshRedaction: undefined
  /** The hosts that this file's tests share. */
  dshSharedHosts: SharedHosts
}

declare module 'vitest' {
  interface Assertion<R extends void | Promise<void> = void, T = unknown> extends TurnMatchers<R> {}
}

expect.extend(turnMatchers)
redactConsole()
if (inspectOf()) vi.setConfig({ testTimeout: 0, hookTimeout: 0 })

export const test: TestAPI<Fixtures> = base.extend<Fixtures>({
  dshOptions: {},

  dshRedaction: [
    async ({ onTestFailed }, use) => {
      onTestFailed(({ task }) =>
        task.result?.errors?.forEach((error) => Object.assign(error, redactor.redactDeep({ ...error }))),
      )
      await use(undefined)
    },
    { auto: true },
  ],

  dshSharedHosts: [
    // oxlint-disable-next-line no-empty-pattern -- a fixture's first argument must be a pattern
    async ({}, use) => {
      const hosts = new SharedHosts()
      await use(hosts)
      await hosts.close()
    },
    { scope: 'file' },
  ],

  dsh: async ({ task, dshOptions, dshSharedHosts }, use) => {
    const namePattern = task.name.replace(/[^\w\s]/g, '.')
    const recordCommand = `E2E_MODEL=record npx vitest run ${shellWord(task.file.name)} -t ${shellWord(namePattern)}`
    const host = await startTestHost(
      { file: task.file.filepath, titles: task.fullTestName.split(' > '), recordCommand },
      dshOptions,
      dshSharedHosts,
    )
    const send: Dsh['send'] = (prompt, options) => sendWithoutPage(host, prompt, options)
    // On a retry, the errors of the earlier attempts are still in the list.
    const earlier = task.result?.errors?.length ?? 0
    await use(Object.assign(handleOf(host), { send }))
    const errors = task.result?.errors?.slice(earlier) ?? []
    const { faults, attachments } = await host.finish(errors.length === 0 && task.result?.state !== 'skip')
    if (errors.length + faults.length > 0) console.error(`Host log:\n${attachments['host.log']}`)
    const unreported = faults.filter((fault) => !errors.some(({ message }) => message.includes(fault)))
    if (unreported.length > 0) throw new Error(unreported.join('\n\n'))
  },
})
