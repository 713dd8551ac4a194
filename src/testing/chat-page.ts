import { setTimeout as sleep } from 'node:timers/promises'
import { type Locator, type Page, expect } from '@playwright/test'
import { type Turn, summarizeTurn } from '../connector/turn.ts'
import { WEB_UI } from '../dsh/web-ui/selectors.ts'
import { type SendOptions, acceptTurn } from './matchers.ts'
import type { TestHost } from './test-host.ts'

export type Approval = 'allow' | 'reject'

export interface PageSendOptions extends SendOptions {
  /** The answer to every approval that the turn asks for. Without one, an approval fails the test. */
  approvals?: Approval
}

/** The conversation in the Web UI. */
export interface Chat {
  composer: Locator
  replies: Locator
  toolCalls: Locator
  approval: Locator
  /** Sends a prompt and waits for its turn to end. */
  send(prompt: string, options?: PageSendOptions): Promise<Turn>
  /** Sends a prompt and returns at once. */
  submit(prompt: string): Promise<void>
  /** Waits for the next turn to end, whoever started it. */
  turn(options?: PageSendOptions): Promise<Turn>
  /** Answers the approval that is showing, or the next to show. */
  answer(approval: Approval): Promise<void>
}

export function chatOn(page: Page, { runtime, model }: TestHost): Chat {
  const composer = page.getByRole('textbox', { name: WEB_UI.composer })
  const approval = page.locator(WEB_UI.approval)
  let turnsSeen = 0

  const submit: Chat['submit'] = async (prompt) => {
    await composer.fill(prompt)
    await page.getByRole('button', { name: WEB_UI.send }).click()
  }
  const answer: Chat['answer'] = async (choice) => {
    const key = await approval.getAttribute('data-approval-key')
    await approval.getByRole('button', { name: WEB_UI[choice] }).click()
    await expect(approval.and(page.locator(`[data-approval-key=${JSON.stringify(key)}]`))).toHaveCount(0)
  }
  // The host's log says when a turn has ended and what it held; the page does not show all of that.
  const turn: Chat['turn'] = async (options = {}) => {
    for (; ; await sleep(25)) {
      const ended = await runtime.probe.endedTurn(turnsSeen)
      if (ended) {
        turnsSeen++
        const result = acceptTurn(summarizeTurn(ended), model.faults, options)
        if (!result.failure)
          await expect(page.locator(`${WEB_UI.turnEnd}[data-turn-tail="${ended.at(-1)?.data.turn}"]`)).toBeAttached()
        return result
      }
      if ((await approval.count()) === 0) continue
      if (!options.approvals)
        throw new Error(
          `The turn asks for approval: ${await approval.innerText()}\nPass { approvals: 'allow' } or { approvals: 'reject' }.`,
        )
      await answer(options.approvals)
    }
  }
  const send: Chat['send'] = async (prompt, options) => {
    await submit(prompt)
    return turn(options)
  }
  return {
    composer,
    approval,
    replies: page.locator(WEB_UI.reply),
    toolCalls: page.locator(WEB_UI.toolCall),
    send,
    submit,
    turn,
    answer,
  }
}
