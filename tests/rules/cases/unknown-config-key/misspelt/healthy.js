import Schema from '@deepseek-ai/schemastery'

export const Config = Schema.object({ retries: Schema.number() })

export function apply() {}
