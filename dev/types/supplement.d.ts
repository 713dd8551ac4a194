// What a host's catalogue uses and leaves out. It is appended to the declarations that are made from one.

declare const BRAND: unique symbol
declare const ScopedBrand: unique symbol

export interface TextBlock {
  type: 'text'
  text: string
}

export type ContentBlock = ContentBlockMap[keyof ContentBlockMap]

export interface MessageBase {
  readonly id: MessageId
  readonly content: readonly ContentBlock[]
  /** Each plugin names a kind of its own. */
  readonly source: MessageSource | { kind: string; [field: string]: unknown }
}

export interface Agent {
  readonly ctx: Context
  readonly session: Session
  readonly options: AgentOptions
  readonly status: AgentStatus
  followup(message: UserMessage): unknown
  steer(message: UserMessage): unknown
  inject(message: UserMessage): unknown
  cancel(cause: { kind: string }, options?: object): void
  whenIdle(): Promise<void>
}

export declare function createUserMessage(message: Pick<MessageBase, 'content' | 'source'>): UserMessage

type Described = { description?: string; title?: string; default?: JsonValue; examples?: JsonValue }

export type ValueSchemaSpec = Described &
  (
    | { type: 'string' | 'number' | 'integer' | 'boolean' | 'null'; enum?: readonly unknown[]; const?: unknown }
    | { type: 'array'; items?: ValueSchemaSpec }
    | { type: 'object'; properties?: ParameterSchemaSpec; additionalProperties: boolean }
    | { type: 'json' }
    | { oneOf: readonly ValueSchemaSpec[] }
  )

export type ParameterSchemaSpec = Record<string, ValueSchemaSpec & { required?: true }>

type Plain = { string: string; number: number; integer: number; boolean: boolean; null: null }
type Others<Spec> = Spec extends { additionalProperties: true } ? Record<string, JsonValue> : {}

export type InferValue<Spec> = ValueSchemaSpec extends Spec
  ? JsonValue
  : Spec extends { const: infer Only } | { enum: readonly (infer Only)[] }
    ? Only
    : Spec extends { type: infer Name extends keyof Plain }
      ? Plain[Name]
      : Spec extends { type: 'array' }
        ? (Spec extends { items: infer Item } ? InferValue<Item> : JsonValue)[]
        : Spec extends { type: 'object' }
          ? (Spec extends { properties: infer Fields } ? InferArgs<Fields> : {}) & Others<Spec>
          : Spec extends { oneOf: readonly (infer Choice)[] }
            ? InferValue<Choice>
            : JsonValue

export type InferArgs<Fields> = {
  -readonly [Key in keyof Fields as Fields[Key] extends { required: true } ? Key : never]: InferValue<Fields[Key]>
} & {
  -readonly [Key in keyof Fields as Fields[Key] extends { required: true } ? never : Key]?: InferValue<Fields[Key]>
}

export type DefineToolOptions<Fields, Output> = Omit<ToolDefinition, keyof TypedParts<Fields, Output>> &
  TypedParts<Fields, Output>

interface TypedParts<Fields, Output> {
  parameters: Fields
  output: {
    schema: Output
    render(args: InferArgs<Fields>, value: InferValue<NoInfer<Output>>): ContentBlock[]
    presentationMeta?(args: InferArgs<Fields>, value: InferValue<NoInfer<Output>>): JsonValue
  }
  execute(args: InferArgs<Fields>, exec: ToolRunContext): Promise<InferValue<NoInfer<Output>>>
  isConcurrencySafe?(args: InferArgs<Fields>): boolean
  presentCall?(args: InferArgs<Fields>): ToolCallView | undefined
  presentResult?(args: InferArgs<Fields>, result: ToolResult): ToolResultView | undefined
}

export declare function defineTool<const Fields extends ParameterSchemaSpec, const Output extends ValueSchemaSpec>(
  options: DefineToolOptions<Fields, Output>,
): ToolDefinition
