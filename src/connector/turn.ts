/** An entry of a session's log. Its fields depend on its type. */
export interface LoggedEvent {
  type: string
  data: Record<string, unknown>
}

export interface TurnToolCall {
  name: string
  /** Parsed, or the raw text if the model did not write JSON. */
  args: unknown
  /** What the model read. Absent if the turn ended first. */
  result?: string
  isError?: boolean
}

/** What one prompt led to. */
export interface Turn {
  /** The model's last text. */
  reply: string
  toolCalls: TurnToolCall[]
  /** Why the turn did not complete, if it did not. */
  failure?: { kind: string; message: string }
}

interface Block {
  type: string
  text?: string
  toolCallId?: string
  content?: Block[]
  isError?: boolean
}

function blocksOf({ data }: LoggedEvent): Block[] {
  return (data.message as { content?: Block[] } | undefined)?.content ?? []
}

function textOf(blocks: Block[]): string {
  return blocks.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('')
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return json
  }
}

export function summarizeTurn(events: LoggedEvent[]): Turn {
  const ofType = (type: string): LoggedEvent[] => events.filter((event) => event.type === type)
  const toolCalls = ofType('tool/call').map((call): TurnToolCall => {
    const later = events.slice(events.indexOf(call)).filter((event) => event.type === 'tool/result')
    // Older hosts wrap a result in a block. On newer ones the message itself is that block.
    const result = later
      .flatMap((event) => [event.data.message as Block, ...blocksOf(event)])
      .find((block) => block.toolCallId === call.data.callId)
    const outcome = result && { result: textOf(result.content ?? []), isError: result.isError ?? false }
    return { name: call.data.name as string, args: parsed(call.data.arguments as string), ...outcome }
  })
  const reply =
    ofType('assistant/message')
      .map((event) => textOf(blocksOf(event)))
      .findLast(Boolean) ?? ''
  // The call that started the turn succeeds even if the model fails. Only the last event tells.
  const { kind = 'unfinished', error } = (ofType('turn/end').at(-1)?.data.reason ?? {}) as {
    kind?: string
    error?: { message: string }
  }
  return kind === 'completed'
    ? { reply, toolCalls }
    : { reply, toolCalls, failure: { kind, message: error?.message ?? kind } }
}
