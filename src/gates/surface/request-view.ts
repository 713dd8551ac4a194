// The view of a plugin, from two requests to the model: one with the plugin and one without. What differs is its own.
import { summarizeTurn } from '../../connector/turn.ts'
import type { Bundle } from '../../home/description.ts'
import { valuesInPrompt, withoutClock } from '../../host/adapter/prompt.ts'
import { FIRST_PARTY } from '../../host/inside/observer/sources.ts'
import { isIgnored } from '../../host/inside/probe/read-view.ts'
import type { Tool } from '../../host/protocol/probe.ts'
import { textOf } from '../../model/chat.ts'
import { Masking } from '../../model/tape/mask.ts'
import type { Plugin } from '../../project/plugin.ts'
import type { Settings } from '../../project/settings.ts'
import { redactor } from '../../report/redactor.ts'
import { toolsIn } from '../../runtime/call-in-turn.ts'
import { SCRIPTED_PROMPT, scriptedTurn } from '../../runtime/scripted-turn.ts'
import { canonicalJson, compareText } from '../../util/canonical.ts'
import { failed } from '../../util/errors.ts'
import { sideBySide } from '../../util/timeout.ts'
import { type View, viewOf } from '../../view/view.ts'
import type { SurfaceSubject } from './subject.ts'

/** The sdk profile has no presets. Its view goes by this name. */
export const SDK_PRESET = 'sdk'

type Subject = SurfaceSubject & { plugin: Plugin; bundles: Bundle[] }

interface Request {
  tools: Tool[]
  /** Of all its messages. They are sorted, as sections of equal rank come in another order at each boot. */
  paragraphs: string[]
}

export async function viewOfRequest(subject: Subject): Promise<View> {
  const { plugin, settings } = subject
  const [withPlugin, without] = await sideBySide(
    firstRequest(subject, subject.bundles, settings),
    firstRequest(subject, [], { ...settings, config: {} }),
  )
  const ofHost = new Set([...without.tools, ...without.paragraphs].map((part) => canonicalJson(part)))
  const sourceOf = (part: unknown): string => (ofHost.has(canonicalJson(part)) ? FIRST_PARTY : `plugin ${plugin.name}`)
  const tools = withPlugin.tools
    .filter(({ name }) => !isIgnored(name, settings.ignoreTools))
    .map((tool) => ({ ...tool, source: sourceOf(tool) }))
  const sections = [...Map.groupBy(withPlugin.paragraphs, sourceOf)]
    .map(([source, paragraphs]) => ({ name: `text of ${source}`, source, text: paragraphs.join('\n\n') }))
    .toSorted((a, b) => compareText(a.name, b.name))
  return viewOf([{ id: SDK_PRESET, registered: tools, shown: tools, sections, skills: [], commands: [] }])
}

async function firstRequest({ host, plugin }: Subject, bundles: Bundle[], settings: Settings): Promise<Request> {
  const timeoutMs = settings.startTimeoutMs
  using turn = await scriptedTurn({ host, settings, bundles, timeoutMs, script: () => 'Done.' })
  // A plugin may ask the model things of its own, with fewer tools.
  const request = turn.requests.toSorted((a, b) => toolsIn(b).length - toolsIn(a).length)[0]
  const { failure } = summarizeTurn(turn.events)
  if (failure || !request) {
    const cause = redactor.redact(failure?.message ?? 'It sent the model nothing.')
    throw failed('VIEW_FAILED', `A turn in the sdk profile failed: ${cause}`, '"dsh-dev check" looks for why.')
  }
  const text = request.messages.map((message) => withoutClock(textOf(message))).join('\n\n')
  const masking = new Masking({ ...valuesInPrompt(text), ...turn.known, plugin: plugin.dir })
  const masked = masking.withoutPatterns({ tools: toolsIn(request), text })
  const paragraphs = masked.text.split('\n\n').filter((paragraph) => paragraph !== SCRIPTED_PROMPT)
  return { tools: masked.tools, paragraphs: paragraphs.toSorted(compareText) }
}
