import { existsSync, statSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { type Turn, summarizeTurn } from '../../connector/turn.ts'
import { identifyModel } from '../../model/endpoint.ts'
import { SCRIPTED_MODEL, type Script, serveScript } from '../../model/scripted.ts'
import { NOT_ALLOWED } from '../../host/protocol/trace.ts'
import type { ModelSettings } from '../../model/settings.ts'
import { redactor } from '../../report/redactor.ts'
import { DevServer } from '../server/dev-server.ts'
import { Trace, type TracedTurn, eventsByStep, promptOf } from '../server/trace.ts'
import { sendWithoutPage } from '../../testing/conversation.ts'
import { startTestHost } from '../../testing/test-host.ts'
import { canonical } from '../../util/canonical.ts'
import { badInput, failed, unlessBroken } from '../../util/errors.ts'
import { readText, writeText } from '../../util/files.ts'
import { slugOf } from '../../util/paths.ts'
import { variable } from '../../util/variables.ts'
import { approvalsOf, runsOf, turnsUpTo } from './recording.ts'
import { type Replayed, testSource } from './test-source.ts'

const LARGEST_SEED = 64 * 1024

/**
 * Writes a test of a turn and those before it in its session. The model's replies are replayed to a clean host, and the
 * tape is recorded from that run, because a request under `dev` includes companions and the user's skills. Only the
 * calls that ran before may run again, and each approval gets the same answer as before.
 */
export async function saveTest(
  { project, runtime, workspace, model }: NonNullable<DevServer['current']>,
  trace: Trace,
  last: TracedTurn,
  title: string,
): Promise<string> {
  const { plugin } = project
  const file = join(plugin.dir, 'tests/unit', `${slugOf(title, 50) || `turn-${last.number}`}.test.ts`)
  if (existsSync(file))
    throw badInput('EXISTS', `${relative(plugin.dir, file)} exists.`, 'Give the test another title.')
  const turns = turnsUpTo(trace, last)
  const steps = turns
    .flatMap(eventsByStep)
    .filter((events) => events.length > 0)
    .map(summarizeTurn)
  const original = steps.flatMap(({ toolCalls }) => toolCalls)
  const files = filesNamed(steps, workspace)

  let cwd = ''
  const inNewWorkspace = (args: unknown): unknown => canonical(args, (value) => value.replaceAll(workspace, cwd))
  const replies = [...steps]
  const script: Script = () => {
    const { reply: text = '', toolCalls = [] } = replies.shift() ?? {}
    return {
      text,
      calls: toolCalls.map(({ name, args }) => ({
        tool: name,
        args: inNewWorkspace(args),
      })),
    }
  }
  await using upstream = await serveScript(script, 0, await modelNameOf(last, model))
  const host = await startTestHost(
    {
      file,
      titles: [title],
      recordCommand: '',
      hostVersion: runtime.host.isLocked ? runtime.host.version : undefined,
      recordFrom: upstream.baseUrl,
    },
    { files },
  )
  cwd = host.runtime.workspace
  const results: Replayed[] = []
  const outcome = { isGood: false, faults: [] as string[] }
  try {
    await host.runtime.probe.allowOnly(runsOf(turns).map(({ tool, args }) => ({ tool, args: inNewWorkspace(args) })))
    for (const recorded of turns) {
      const prompt = promptOf(recorded)
      const approvals = approvalsOf(recorded)
      results.push({ prompt, approvals, turn: await sendWithoutPage(host, prompt, { approvals }) })
    }
    const differing = results
      .flatMap(({ turn }) => turn.toolCalls)
      .find((call, at) => call.isError !== original[at]?.isError || call.result?.includes(NOT_ALLOWED))
    if (differing)
      throw failed(
        'NOT_THE_SAME',
        `In a clean host, ${differing.name} goes otherwise: ${differing.result}`,
        'It may need a companion, a key or earlier state.',
      )
    outcome.isGood = true
  } finally {
    outcome.faults = (await host.finish(outcome.isGood)).faults
  }
  if (outcome.faults[0]) throw failed('NOT_THE_SAME', outcome.faults[0], 'Nothing was saved.')
  writeText(file, redactor.redact(testSource(title, files, results, original)))
  return `Wrote ${relative(plugin.dir, file)} and its tape. Run it with vitest, then "dsh-dev corpus stamp".`
}

/** The model that the tape is to name as the source of its replies. */
async function modelNameOf(turn: TracedTurn, model: ModelSettings): Promise<string | undefined> {
  const asked = turn.steps[0]?.model
  if (asked !== model.name) return asked
  // Only the scripted model has a label.
  if (model.label) return SCRIPTED_MODEL
  return identifyModel({ baseUrl: model.baseUrl, apiKey: variable('LOCAL_API_KEY') }, asked)
}

/** The small files of the workspace that the calls name and do not make. */
function filesNamed(steps: Turn[], workspace: string): Record<string, string> {
  const files = new Map<string, string | undefined>()
  for (const { name, args } of steps.flatMap(({ toolCalls }) => toolCalls)) {
    canonical(args, (value) => {
      const path = relative(workspace, resolve(workspace, value))
      const isSmall =
        !path.startsWith('..') && (unlessBroken(() => statSync(join(workspace, path)).size) ?? Infinity) < LARGEST_SEED
      if (isSmall && !files.has(path))
        files.set(path, name === 'write' ? undefined : unlessBroken(() => readText(join(workspace, path))))
      return value
    })
  }
  return Object.fromEntries([...files].flatMap(([path, text]) => (text === undefined ? [] : [[path, text]])))
}
