import type { Turn, TurnToolCall } from '../../connector/turn.ts'
import type { SendOptions } from '../../testing/conversation.ts'

/** One turn, as it went in the clean host. */
export interface Replayed {
  prompt: string
  approvals: SendOptions['approvals']
  turn: Turn
}

/** The text of a saved test. `original` holds the calls as they first went, under `dev`. */
export function testSource(title: string, files: object, results: Replayed[], original: TurnToolCall[]): string {
  const quoted = (value: unknown): string => JSON.stringify(value)
  const body = results.flatMap(({ prompt, approvals, turn: { toolCalls } }, at) => {
    const send = `await dsh.send(${quoted(prompt)}${approvals ? `, { approvals: ${quoted(approvals)} }` : ''})`
    if (at < results.length - 1) return `  ${send}`
    const expectations = toolCalls.map(({ name, result = '', isError }) => {
      const [line = ''] = result.trim().split('\n')
      // Only what came out the same both times.
      const isStable = !isError && line && original.some((call) => call.name === name && call.result?.includes(line))
      return isStable
        ? `toHaveToolResult(${quoted(name)}, ${quoted(line.slice(0, 200))})`
        : `toHaveCalledTool(${quoted(name)})`
    })
    return [
      `  const turn = ${send}`,
      '',
      ...[...new Set(expectations), 'toHaveReplied(/\\S/)'].map((one) => `  expect(turn).${one}`),
    ]
  })
  const options =
    Object.keys(files).length > 0
      ? [`test.override('dshOptions', { files: ${JSON.stringify(files, undefined, 2)} })`, '']
      : []
  return [
    "import { expect, test } from 'dsh-dev-platform/vitest'",
    '',
    ...options,
    `test(${quoted(title)}, async ({ dsh }) => {`,
    ...body,
    '})',
    '',
  ].join('\n')
}
