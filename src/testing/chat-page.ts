import { setTimeout as sleep } from 'node:timers/promises'
import { type Locator, type Page, expect } from '@playwright/test'
import type { Turn } from '../connector/turn.ts'
import { isForSettings, openSlot, showSession, slotUses } from '../host/web-ui/open-slot.ts'
import { despiteNetworkChanges, loadWebUi } from '../host/web-ui/page-load.ts'
import { WEB_UI } from '../host/web-ui/selectors.ts'
import { settingsEntry } from '../host/web-ui/slot-spy.ts'
import { type Choice, type SendOptions, acceptTurn, answersOf, refuseCommand, unanswered } from './conversation.ts'
import type { PageHooks } from './handle.ts'
import type { TestHost } from './test-host.ts'

/** The conversation in the Web UI. */
export interface Chat {
  composer: Locator
  replies: Locator
  toolCalls: Locator
  approval: Locator
  /** Sends a prompt and waits for its turn to end. */
  send(prompt: string, options?: SendOptions): Promise<Turn>
  /** Sends a prompt and returns at once. */
  submit(prompt: string): Promise<void>
  /** Waits for the next turn to end, whoever started it. */
  turn(options?: SendOptions): Promise<Turn>
  /** Answers the approval that is showing, or the next to show. */
  answer(approval: Choice): Promise<void>
  /** All that is drawn in a slot, such as `conversation.input.dock`. */
  slot(name: string): Locator
  /** Opens the plugin's page of settings, or the one with that id, and gives a locator for it. */
  openSettings(id?: string): Promise<Locator>
}

export function chatOn(page: Page, host: TestHost): { chat: Chat; hooks: PageHooks } {
  const composer = page.getByRole('textbox', { name: WEB_UI.composer })
  const approval = page.locator(WEB_UI.approval)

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
    const nextAnswer = answersOf(options)
    while (true) {
      const ended = await host.nextEndedTurn()
      if (ended) {
        host.sessionId = ended.sessionId
        const result = await acceptTurn(host, ended, options)
        if (!result.failure)
          await expect(
            page.locator(`${WEB_UI.turnEnd}[data-turn-tail="${ended.events.at(-1)?.data.turn}"]`),
          ).toBeAttached()
        return result
      }
      if ((await approval.count()) > 0) {
        const choice = nextAnswer()
        if (!choice) throw unanswered(await approval.innerText())
        await answer(choice)
      }
      await sleep(25)
    }
  }
  const send: Chat['send'] = async (prompt, options) => {
    await refuseCommand(host, prompt)
    await submit(prompt)
    return turn(options)
  }
  const openSettings: Chat['openSettings'] = async (id) => {
    const pages = (await slotUses(page)).filter(isForSettings)
    const use = pages.find((one) => id === undefined || one.id === id)
    if (!use && !id) throw new Error('The plugin has no page of settings.')
    if (!use) {
      const ids = pages.map((one) => one.id).join(', ')
      throw new Error(`The plugin has no page of settings "${id}". It has: ${ids}.`)
    }
    await openSlot(page, host.plugin.name, use)
    return page.locator(settingsEntry(use))
  }
  const slot: Chat['slot'] = (name) => page.locator(`[data-slot=${JSON.stringify(name)}]`)
  const hooks: PageHooks = {
    async onRestart() {
      await despiteNetworkChanges(page, () => loadWebUi(page, host.runtime.url))
    },
    onSession: (sessionId) => showSession(page, sessionId),
    async onCommandDone() {
      while (await host.nextEndedTurn()) continue
    },
  }
  const replies = page.locator(WEB_UI.reply)
  const toolCalls = page.locator(WEB_UI.toolCall)
  return { hooks, chat: { composer, approval, replies, toolCalls, send, submit, turn, answer, slot, openSettings } }
}
