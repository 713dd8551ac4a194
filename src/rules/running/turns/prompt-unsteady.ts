import { TOOLS_SECTION } from '../../../host/adapter/traits.ts'
import type { Prompt } from '../../../host/protocol/audit.ts'
import { type Difference, differenceText, differences } from '../../../report/difference.ts'
import { at } from '../../../report/place.ts'
import type { Named, PromptComparisons, Request } from '../../evidence.ts'
import { type Problem, type Rule, defineRule } from '../../rule.ts'

interface Change {
  label: string
  /** Of the section or the tool. */
  name: string
  difference: Difference
}

export const promptUnsteady: Rule = defineRule({
  code: 'PROMPT_UNSTEADY',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Steady prompt',
  means: "The prompt changes by itself, which defeats the model's cache.",
  help: 'Keep that text the same. Give what changes to `ctx.systemPrompt.context()`, which comes after the cached part, or return it from a tool.',
  needs: ['promptComparisons'],
  judge({ promptComparisons }) {
    const changes = changedTexts(promptComparisons)
    const clocks = sectionsWithTime(promptComparisons).filter(({ name }) => !changes.has(sectionLabel(name)))
    return [
      ...changes.values(),
      ...clocks.map(({ name, place }): Problem => ({
        message: `${sectionLabel(name)} holds the time of day${at(place)}. Whether a timer changes it is not checked.`,
        place,
        severity: 'warning',
      })),
    ]
  },
  passes: () => [{ message: 'is the same in each step and session' }],
})

function sectionLabel(name: string): string {
  return `The section "${name}"`
}

/** The first change of each text, by its label. */
function changedTexts({ sets }: PromptComparisons): Map<string, Problem> {
  const problems = new Map<string, Problem>()
  for (const { between, turns } of sets) {
    const prompts = turns.flatMap((turn) => turn.prompts)
    const ofParts = changedParts(prompts, between === 'restarts')
    const toolSets = new Set(
      prompts.map(({ tools, sections }) => [...Object.keys(tools).toSorted(), sections[TOOLS_SECTION]].join()),
    )
    const isExplained = ofParts.length > 0 || toolSets.size > 1
    const { registered = [], listeners = [] } = turns.at(-1) ?? {}
    for (const { label, name, difference } of isExplained
      ? ofParts
      : changedPrefix(turns.flatMap((turn) => turn.requests))) {
      const source =
        registered.find((one) => one.name === name) ??
        listeners.find((one) => /^(system-prompt\/assemble|llm\/stream)$/.test(one.name))
      const message = `${label} differs between ${between} with nothing changed, which defeats the model's cache${at(source?.place)}.\n${differenceText(difference)}`
      if (!problems.has(label)) problems.set(label, { message, place: source?.place })
    }
  }
  return problems
}

/** A tool that is new is no change: those of an MCP server may come a little late, once after each start. */
function changedParts(prompts: Prompt[], hasRestarted: boolean): Change[] {
  return prompts.slice(1).flatMap((later, index) => {
    const earlier = prompts[index]
    // That section describes the tools again, which other presets show one by one.
    const sections = differences(earlier?.sections, later.sections).filter(({ path }) => path !== TOOLS_SECTION)
    const tools = differences(earlier?.tools, later.tools).filter(
      ({ before, after }) => before && (after || !hasRestarted),
    )
    return [
      ...sections.map((difference) => ({ label: sectionLabel(difference.path), name: difference.path, difference })),
      ...tools.map((difference) => ({ label: `The tool ${difference.path}`, name: difference.path, difference })),
    ]
  })
}

/** For a change that is made after the prompt was put together, or to its order. */
function changedPrefix([first, ...later]: Request[]): Change[] {
  if (!first) return []
  const prefixOf = ({ system, tools }: Request): object => ({
    prompt: system,
    tools: tools.map(({ name }) => name).join(' '),
  })
  return later
    .filter(({ tools }) => tools.length === first.tools.length)
    .flatMap((other) => differences(prefixOf(first), prefixOf(other)))
    .map((difference) => ({ label: 'The start of the request', name: '', difference }))
}

function sectionsWithTime({ sets, timesOfDay }: PromptComparisons): Named[] {
  const { registered = [], prompts = [] } = sets[0]?.turns[0] ?? {}
  return registered.filter(({ name }) => {
    const times = [...(prompts[0]?.sections[name] ?? '').matchAll(/(?<![\d:])(\d\d?):(\d\d)/g)]
    return times.some(([, hour, minute]) => timesOfDay.includes(`${Number(hour) % 12}:${minute}`))
  })
}
