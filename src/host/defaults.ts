/** Skips the welcome dialog. A host with a newer notice shows it once. */
export const ONBOARDING_DONE = { 'ui-onboarding': { welcomeNoticeVersion: '2026-08-13.1' } }

/** The row that serves OpenAI-compatible providers. */
export const PROVIDERS_ROW = 'llm-pi-ai'

export const DEFAULT_MODEL_ROW = 'agent-default-model'

/** The rows that reach DeepSeek's cloud. */
export const CLOUD_ROWS: RegExp = /^(llm|web-search)-deepseek/

/** The row that asks the model for a session's title. */
export const TITLE_ROW = 'session-title-llm'

/** The row that names the default preset. */
export const PRESETS_ROW: RegExp = /^agent-preset(s|-registry)$/
