import { writeFileSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { getCallSites } from 'node:util'
import {
  type Expect,
  type PlaywrightTestArgs,
  type PlaywrightTestConfig,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestType,
  expect as baseExpect,
  test as base,
} from '@playwright/test'
import { chromiumPath } from '../host/web-ui/chromium.ts'
import { despiteNetworkChanges, loadWebUi } from '../host/web-ui/page-load.ts'
import { spyOnSlots } from '../host/web-ui/slot-spy.ts'
import { readConfigFile } from '../project/config-file.ts'
import { pluginAround } from '../project/locate.ts'
import { shellWord } from '../report/terminal.ts'
import { within } from '../util/timeout.ts'
import { variable } from '../util/variables.ts'
import { type Chat, chatOn } from './chat-page.ts'
import { type HostHandle, handleOf } from './handle.ts'
import { turnMatchers } from './matchers.ts'
import { type HostOptions, inspectOf } from './options.ts'
import { collectPageCoverage } from './page-coverage.ts'
import { requireFilteredEvents } from './playwright-internals.ts'
import { attachScreenshot } from './screenshot.ts'
import { SharedHosts } from './shared-hosts.ts'
import { type TestOutcome, startTestHost } from './test-host.ts'
import { modelMode } from './test-model.ts'
import { redactPlaywrightWorker } from './worker-output.ts'

export type { Turn } from '../connector/turn.ts'
export type { ScriptedReply } from '../model/scripted.ts'
export type { HostOptions }

/** A running DSH with the plugin, open in `page` on a new session. */
export interface Dsh extends HostHandle, Chat {}

interface Fixtures {
  dsh: Dsh
  dshOptions: HostOptions
  /** The version of this project's host. `dshConfig()` sets it. */
  dshHost: string | undefined
  /** Fails every test if secrets cannot be kept out of the reports. */
  dshRedaction: undefined
}

interface WorkerFixtures {
  /** The hosts that this worker's tests share. */
  dshSharedHosts: SharedHosts
}

redactPlaywrightWorker(() => base.info().project.outputDir)

export const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & Fixtures,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions & WorkerFixtures
> = base.extend<Fixtures, WorkerFixtures>({
  dshOptions: [{}, { option: true }],
  dshHost: [undefined, { option: true }],

  dshRedaction: [
    // oxlint-disable-next-line no-empty-pattern -- a fixture's first argument must be a pattern
    async ({}, use) => {
      requireFilteredEvents()
      await use(undefined)
      requireFilteredEvents()
    },
    { auto: true },
  ],

  browser: [
    async ({ playwright, browserName, launchOptions, channel }, use) => {
      const isChosen = browserName !== 'chromium' || (channel ?? launchOptions.executablePath)
      const found = isChosen ? {} : { executablePath: chromiumPath(playwright.chromium.executablePath()) }
      await using browser = await playwright[browserName].launch(found)
      await use(browser)
    },
    { scope: 'worker' },
  ],

  dshSharedHosts: [
    // oxlint-disable-next-line no-empty-pattern -- a fixture's first argument must be a pattern
    async ({}, use) => {
      const hosts = new SharedHosts()
      await use(hosts)
      await hosts.close()
    },
    { scope: 'worker' },
  ],

  dsh: [
    async ({ page, dshOptions, dshHost, dshSharedHosts }, use, info) => {
      const { name } = info.project
      const where = [`${relative('.', info.file)}:${info.line}`, ...(dshHost ? [`--project=${name}`] : [])]
      const recordCommand = `npm run test:e2e:record -- ${where.map(shellWord).join(' ')}`
      // A host's tapes have a folder of their own, so its project is no part of their names.
      const titles = [...info.titlePath.slice(1), ...(name && name !== dshHost ? [name] : [])]
      const identity = { file: info.file, titles, recordCommand, hostVersion: dshHost, hasPage: true }
      if (inspectOf(dshOptions)) info.setTimeout(0)
      const host = await startTestHost(identity, dshOptions, dshSharedHosts)
      let hasRun = false
      let outcome: TestOutcome
      try {
        await host.runtime.probe.addWorkspace(host.workspace)
        await using _coverage = await collectPageCoverage(page, host.plugin)
        await page.addInitScript(spyOnSlots, host.plugin.name)
        await despiteNetworkChanges(page, () => loadWebUi(page, host.runtime.url))
        const { chat, hooks } = chatOn(page, host)
        await use(Object.assign(handleOf(host, hooks), chat))
        hasRun = true
        // A page that is closed, or hangs, gives no screenshot.
        if (info.status !== info.expectedStatus)
          await within(
            10_000,
            attachScreenshot(page, info).catch(() => {}),
          )
      } finally {
        outcome = await host.finish(hasRun && info.status === 'passed')
      }
      if (outcome.faults.length === 0 && info.status === info.expectedStatus) return
      for (const [name, text] of Object.entries(outcome.attachments)) {
        writeFileSync(info.outputPath(name), text)
        await info.attach(name, { path: info.outputPath(name) })
      }
      const unreported = outcome.faults.filter((fault) => !info.errors.some(({ message }) => message?.includes(fault)))
      if (unreported.length > 0) throw new Error(unreported.join('\n\n'))
    },
    // The fixture has a time limit of its own, so that a slow start does not use up the test's.
    { timeout: inspectOf() ? 0 : 5 * 60_000 },
  ],
})

export const expect: Expect<typeof turnMatchers> = baseExpect.extend(turnMatchers)

/** Settings that suit these fixtures. Spread them into your own to change any. */
export function dshConfig(): PlaywrightTestConfig<Pick<Fixtures, 'dshHost'>> {
  const caller = getCallSites()[1]?.scriptName ?? resolve('playwright.config.ts')
  const { hosts } = readConfigFile(pluginAround(caller.startsWith('file:') ? fileURLToPath(caller) : caller))
  const matrix = (variable('DSH_BIN') ?? variable('DSH_HOST_VERSION')) ? undefined : hosts
  return {
    ...(matrix && { projects: [...new Set(matrix)].map((name) => ({ name, use: { dshHost: name } })) }),
    testDir: 'tests/e2e',
    outputDir: 'reports/results',
    reporter: [['list'], ['html', { outputFolder: 'reports/html', open: 'never' }]],
    fullyParallel: true,
    forbidOnly: Boolean(process.env.CI),
    // A real model on a CPU takes minutes over its first step.
    timeout: modelMode() === 'replay' ? 60_000 : 60 * 60_000,
    ...(inspectOf() && { workers: 1, expect: { timeout: 0 } }),
    use: { locale: 'en-US' },
  }
}
