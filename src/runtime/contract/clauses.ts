import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { summarizeTurn } from '../../connector/turn.ts'
import { readCatalogue, readPageCatalogue } from '../../host/api/catalogue.ts'
import { despiteNetworkChanges, loadWebUi } from '../../host/web-ui/page-load.ts'
import { callHost, fetchSignedIn } from '../../host/web-ui/requests.ts'
import { WEB_UI } from '../../host/web-ui/selectors.ts'
import type { ChatRequest } from '../../model/chat.ts'
import { normalize } from '../../model/tape/normalize.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { PresetView, ReloadResult, ToolResult } from '../../host/protocol/probe.ts'
import { differenceText, differences } from '../../report/difference.ts'
import { writeText } from '../../util/files.ts'
import { callInTurn, toolsIn } from '../call-in-turn.ts'
import { sdkClient } from '../sdk-client.ts'
import { knownValues, takeView } from '../take-view.ts'
import { type Throwaway, type ThrowawayOptions, startThrowaway } from '../throwaway.ts'
import { tryObserver } from './canary.ts'
import { SAMPLE, writeSample } from './sample.ts'

/** A host that runs the sample plugin and the scripted model. */
export interface Fixture {
  /** To read it throws if the host did not start with the probe in it. */
  readonly runtime: Throwaway
  options: ThrowawayOptions
  plugin: Plugin
  /** What the model has been sent. */
  requests: ChatRequest[]
}

/** One thing that dsh-dev relies on a host for. `run` throws if the host does not do it. */
interface Clause {
  title: string
  /** What stops on a host that fails it. */
  neededBy: string
  /** It needs a browser or a second host, so it is tried only when first needed. */
  isSlow?: true
  run(fixture: Fixture): Promise<void>
}

export const FIRST_WORD = 'first-word'

function insist(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise)
}

function insistOnNothingLocal(masked: object, { root, url, host }: Throwaway): void {
  const local = [root, new URL(url).host, host.cacheDir].find(
    (value) => value && JSON.stringify(masked).includes(value),
  )
  insist(!local, `what it tells the model has a value of this machine that is not masked: ${local}`)
}

/** What the host says that a model would read is compared with what it then sends one. */
async function insistOnSameRequest({ runtime, requests }: Fixture, preset: PresetView): Promise<void> {
  const { probe, workspace: cwd } = runtime
  const seen = requests.length
  const sessionId = await probe.openSession({ cwd, preset: preset.id })
  await probe.runTurn({ prompt: 'Hello.', cwd, sessionId })
  const request = requests.slice(seen).find(({ tools }) => tools?.length)
  insist(request, `a turn in the preset ${preset.id} sent the model nothing`)
  const sent = {
    tools: toolsIn(request).map(({ name }) => name),
    sections: Object.keys(await probe.lastPrompt(sessionId)),
  }
  const said = { tools: preset.shown.map(({ name }) => name), sections: preset.sections.map(({ name }) => name) }
  for (const kind of ['tools', 'sections'] as const) {
    const [name] = new Set(sent[kind]).symmetricDifference(new Set(said[kind]))
    insist(!name, `in the preset ${preset.id}, the ${kind} that it lists and those that it sends differ by ${name}`)
  }
}

function callSample({ probe, workspace }: Throwaway): Promise<ToolResult> {
  return probe.callTool({ name: 'sample', args: {}, cwd: workspace })
}

/** In this order: the reload changes the sample. */
export const CLAUSES = {
  probe: {
    title: 'Probe',
    neededBy: 'every command that starts the Web UI',
    async run({ runtime }) {
      const [row] = (await runtime.health()).inactive
      insist(!row, `${row?.description}`)
    },
  },
  signIn: {
    title: 'Sign-in',
    neededBy: 'every command that starts the Web UI',
    async run({ runtime: { url } }) {
      const { status } = await fetch(new URL('/api/session.list', url), { method: 'POST' })
      insist(status === 401, `a request with no token got ${status}, not 401`)
      insist((await fetchSignedIn(url, '/')).ok, 'its printed URL does not let a browser in')
    },
  },
  tools: {
    title: 'Tools',
    neededBy: "the fixtures, eval, and check's declared calls",
    async run({ runtime }) {
      const { text } = await callSample(runtime)
      insist(text === FIRST_WORD, `a plugin's tool returned ${JSON.stringify(text)}`)
      writeText(join(runtime.workspace, 'needle.txt'), '')
      const found = await runtime.probe.callTool({ name: 'glob', args: { pattern: '*.txt' }, cwd: runtime.workspace })
      insist(found.text.includes('needle.txt'), `its own tool glob returned ${JSON.stringify(found.text)}`)
    },
  },
  prompt: {
    title: 'Prompt',
    neededBy: 'corpus, and the whole of surface',
    async run(fixture) {
      const { runtime, plugin } = fixture
      const { view, raw } = await takeView(runtime, plugin, { inSession: true })
      const own = [...view.tools, ...view.sections].filter(({ source }) => source === `plugin ${SAMPLE}`)
      insist(own.length === 2, "a plugin's tool and prompt section cannot be told from its own")
      insistOnNothingLocal(view, runtime)
      for (const preset of raw.presets) await insistOnSameRequest(fixture, preset)
    },
  },
  turns: {
    title: 'Turns',
    neededBy: "the fixtures, eval, and check's steps in the web profile",
    async run({ runtime: { probe, workspace: cwd } }) {
      const sessionId = await probe.openSession({ cwd })
      const turn = summarizeTurn(await probe.runTurn({ prompt: 'call sample', cwd, sessionId }))
      const isWhole = turn.toolCalls[0]?.result === FIRST_WORD && turn.reply.includes(FIRST_WORD) && !turn.failure
      insist(isWhole, `a turn that calls a tool reads as ${JSON.stringify(turn)}`)
    },
  },
  tapes: {
    title: 'Tapes',
    neededBy: 'recording and replay',
    async run({ runtime, plugin, requests }) {
      const firstRequestIn = async (name: string): Promise<ChatRequest> => {
        const cwd = join(runtime.root, name)
        mkdirSync(cwd)
        const seen = requests.length
        await runtime.probe.runTurn({ prompt: 'Hello.', cwd })
        const request = requests.slice(seen).find(({ tools }) => tools?.length)
        insist(request, 'a turn sent the model nothing')
        return normalize(request, { known: { ...knownValues(runtime, plugin), cwd }, patterns: {} }).request
      }
      const one = await firstRequestIn('one')
      insistOnNothingLocal(one, runtime)
      // Until the clock shows another second.
      await sleep(1000 - (Date.now() % 1000))
      const [change] = differences(one, await firstRequestIn('other'))
      insist(!change, `the same turn, run twice, sent two different requests: ${change && differenceText(change)}`)
    },
  },
  channel: {
    title: 'Page to host',
    neededBy: "dev's drift watcher",
    async run({ runtime }) {
      insist((await callHost(runtime.url, '/sample', 'word')) === FIRST_WORD, "a plugin's channel gave another answer")
      const headers = { 'content-type': 'application/json' }
      const { status } = await fetch(new URL('/sample/word', runtime.url), { method: 'POST', headers, body: '{}' })
      insist(status === 401, `a plugin's channel gave a caller with no token ${status}, not 401`)
    },
  },
  types: {
    title: 'Types',
    neededBy: 'types, api and compat',
    async run({ runtime }) {
      const { services } = readCatalogue(runtime.host)
      insist(
        services.some(({ key }) => key === 'tools'),
        'its catalogue has no tools service',
      )
      insist(readPageCatalogue(runtime.host).slots.length > 0, 'its catalogue has no slots')
    },
  },
  page: {
    title: 'Web UI',
    neededBy: "browser tests, and check's Browser step",
    isSlow: true,
    async run({ runtime }) {
      const { openBrowser } = await import('../../host/web-ui/browser.ts')
      await runtime.probe.addWorkspace(runtime.workspace)
      await using browser = await openBrowser()
      const page = await browser.newPage({ locale: 'en-US' })
      await despiteNetworkChanges(page, () => loadWebUi(page, runtime.url))
      await page.getByRole('textbox', { name: WEB_UI.composer }).fill('call sample')
      await page.getByRole('button', { name: WEB_UI.send }).click()
      await page.locator(WEB_UI.reply).getByText(FIRST_WORD).waitFor()
      for (const part of [WEB_UI.turnEnd, WEB_UI.toolCall])
        await page.locator(part).first().waitFor({ state: 'attached' })
    },
  },
  gateway: {
    title: 'SDK runtime',
    neededBy: 'gateway',
    isSlow: true,
    async run({ options }) {
      await using runtime = await startThrowaway({ ...options, profile: 'sdk' })
      const request = sdkClient(runtime.stdio)
      const errorOf = async (method: string, params: object): Promise<string | undefined> => {
        const answer = await Promise.race([request(method, params), runtime.exited])
        insist(answer, `its SDK server stopped at ${method}`)
        return JSON.stringify(answer.error)
      }
      const refusal = await errorOf('initialize', {})
      insist(!refusal, `initialize answered ${refusal}`)
      const absent = await errorOf('session/resume', { sessionId: 'absent' })
      insist(
        absent?.includes('SESSION_NOT_FOUND'),
        `resuming a session that is not there answered ${absent ?? 'no error'}`,
      )
    },
  },
  observer: {
    title: 'Observer',
    neededBy: "check's rules on turns, prompts, pages, leftovers and files",
    isSlow: true,
    run: ({ options }) => tryObserver(options),
  },
  scriptedTurn: {
    title: 'Scripted turn',
    neededBy: 'call, surface and check, where another clause fails',
    isSlow: true,
    async run({ options }) {
      const { result } = await callInTurn(options, 'sample', {})
      insist(result.text === FIRST_WORD, `a plugin's tool returned ${JSON.stringify(result.text)}`)
    },
  },
  reload: {
    title: 'Hot reload',
    neededBy: "dev's quick reloads",
    async run({ runtime, plugin }) {
      const reloadWith = (word: string, alsoDoes?: string): Promise<ReloadResult> => {
        writeSample(plugin.dir, word, alsoDoes)
        return runtime.probe.reload({ packageNames: [SAMPLE], dirs: [plugin.dir] })
      }
      const { error } = await reloadWith('unused', "throw new Error('on purpose')")
      insist(error?.includes('on purpose'), 'new code that throws is not reported')
      const { isProven } = await reloadWith('second-word')
      insist(isProven && (await callSample(runtime)).text === 'second-word', 'the old code keeps running after a save')
    },
  },
} satisfies Record<string, Clause>

export type Feature = keyof typeof CLAUSES

export function clauseOf(feature: Feature): Clause {
  return CLAUSES[feature]
}

export const ALL_FEATURES = Object.keys(CLAUSES) as Feature[]
export const QUICK_FEATURES: Feature[] = ALL_FEATURES.filter((feature) => !clauseOf(feature).isSlow)
