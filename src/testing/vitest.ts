import { type TestAPI, test as base, expect } from 'vitest'
import { type Turn, summarizeTurn } from '../connector/turn.ts'
import { redactor } from '../report/redactor.ts'
import { shellWord } from '../report/terminal.ts'
import { type SendOptions, type TurnMatchers, acceptTurn, turnMatchers } from './matchers.ts'
import { type HostHandle, type HostOptions, startTestHost } from './test-host.ts'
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
}

declare module 'vitest' {
  interface Assertion<R extends void | Promise<void> = void, T = unknown> extends TurnMatchers<R> {}
}

expect.extend(turnMatchers)
redactConsole()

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

  dsh: async ({ task, dshOptions }, use) => {
    const recordCommand = `E2E_MODEL=record npx vitest run ${shellWord(task.file.name)} -t ${shellWord(task.name.replace(/[^\w\s]/g, '.'))}`
    const host = await startTestHost(
      { file: task.file.filepath, titles: task.fullTestName.split(' > '), recordCommand },
      dshOptions,
    )
    const { runtime, model, handle } = host
    const send: Dsh['send'] = async (prompt, options = {}) => {
      return acceptTurn(
        summarizeTurn(await runtime.probe.runTurn({ prompt, cwd: runtime.workspace })),
        model.faults,
        options,
      )
    }
    await use({ ...handle, send })
    const errors = task.result?.errors ?? []
    const { faults, attachments } = await host.finish(errors.length === 0 && task.result?.state !== 'skip')
    if (errors.length + faults.length > 0) console.error(`Host log:\n${attachments['host.log']}`)
    const unreported = faults.filter((fault) => !errors.some(({ message }) => message.includes(fault)))
    if (unreported.length > 0) throw new Error(unreported.join('\n\n'))
  },
})
