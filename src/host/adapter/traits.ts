import semver from '../../vendor/semver.ts'

/** The default host of release 0.1. Files from that release name no host, so their readers assume this one. */
export const FIRST_HOST = '0.1.0-rc.8'

/** What differs between hosts and cannot be found by asking one. */
export interface Traits {
  /** Its Web UI requires a token. Where it does not, dsh-dev adds a sign-in. */
  hasSignIn: boolean
  /** The number in the name of a session's log. A host upgrades older logs, which older hosts then cannot read. */
  sessionFormat: number
  /** The rows that can send something out. Throwaway homes have them off. */
  outboundRows: RegExp
  /** The row that names the default preset. */
  presetsRow: string
  /** What this host calls a preset that has another name on others. */
  presetNames: Record<string, string>
  /** `dsh.bundle.patch` may be a list. */
  takesPatchList: boolean
  /** Where the page's settings are kept. */
  settingsIn: 'settings.yaml' | 'the profile patch'
  /** The settings, by section, under which the page leaves a finished turn's tool calls on show. */
  unfoldedChat: Record<string, object>
  /** Packages that only the page has: its shell hands them to browser code. */
  pagePackages: string[]
  /** It joins all browser code anew whenever a row comes or goes, which takes most of a second each time. */
  rebundlesPerRow: boolean
}

const PAGE = ['dsh-client-ui-slots', 'dsh-client-ui-primitives']

const OLDEST: Traits = {
  hasSignIn: false,
  sessionFormat: 0,
  outboundRows: /^(llm|web-search)-deepseek|^session-telemetry-otel$/,
  presetsRow: 'agent-presets',
  presetNames: { ptc: 'code' },
  takesPatchList: false,
  settingsIn: 'settings.yaml',
  unfoldedChat: {},
  pagePackages: PAGE,
  rebundlesPerRow: false,
}

/** Oldest first. Each entry holds from that version on. */
const CHANGES: Record<string, Partial<Traits>> = {
  '0.1.2-0': {
    hasSignIn: true,
    presetNames: { code: 'ptc' },
    unfoldedChat: { 'ui-chat': { transcriptView: 'normal' } },
  },
  '0.1.5-0': {
    sessionFormat: 3,
    pagePackages: [...PAGE, 'dsh-client-store', 'dsh-client-ui-dockkit'],
    rebundlesPerRow: true,
  },
  '0.1.7-0': {
    sessionFormat: 4,
    outboundRows:
      /^(llm|web|web-search)-deepseek|^(deepseek-account|account-controller|ui-settings-account|ui-account-notifications)$|telemetry|analytics/,
    presetsRow: 'agent-preset-registry',
    takesPatchList: true,
    unfoldedChat: { 'ui-chat': { transcriptView: 'verbose' } },
    settingsIn: 'the profile patch',
  },
  '0.2.1-0': { rebundlesPerRow: false },
}

export function traitsOf(version: string): Traits {
  const reached = Object.entries(CHANGES).filter(([since]) => semver.gte(version, since))
  return Object.assign({}, OLDEST, ...reached.map(([, change]) => change))
}

/** The row that serves OpenAI-compatible providers. */
export const PROVIDERS_ROW = 'llm-pi-ai'

export const DEFAULT_MODEL_ROW = 'agent-default-model'

/** The row that asks the model for a session's title. */
export const TITLE_ROW = 'session-title-llm'

/** The prompt section that describes every tool again, in the preset that calls them from code. */
export const TOOLS_SECTION = 'tools:sdk'

/** A row with this package declares a preset. */
export const PRESET_PACKAGE = '@deepseek-ai/dsh-agent-preset'
