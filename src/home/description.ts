import { DEFAULT_MODEL_ROW } from '../host/adapter/traits.ts'
import { type Row, insertedRows } from '../host/rows.ts'
import type { Provider } from '../host/inside/rows/models.ts'
import { type Dialect, VLLM_DIALECT } from '../model/dialect.ts'
import type { ModelSettings } from '../model/settings.ts'
import type { Plugin } from '../project/plugin.ts'
import type { Settings } from '../project/settings.ts'
import { badInput } from '../util/errors.ts'

export const LOCAL_PROVIDER = 'local'
const QWEN_PROVIDER = 'qwen-token-plan'
export const OUR_PROVIDERS: string[] = [LOCAL_PROVIDER, QWEN_PROVIDER]
export const MODELS_ROW = 'dsh-dev-models'

const PATIENCE_MS = 2 * 3600_000

export interface Bundle extends Plugin {
  /** An installed folder, with the bundle in its `node_modules`, of which the profile gets a copy. */
  copyOf?: string
  /** What that folder was installed from. */
  spec?: string
  /** Another bundle inserts its rows, so the profile has to find it and must not list it. */
  isMountedByAnother?: true
}

/** What every mode's profile holds. Homes differ only in what they already had. */
export interface ProfileDescription {
  name: 'web' | 'sdk' | 'headless'
  /** For a profile of which the host has no template: its first package.json. */
  newManifest?: string
  /** Folders of packages that are no bundles, and that must share the host's Cordis too. */
  libraries?: string[]
  /** Rows that this kind of profile needs, below the user's. */
  hostRows?: Row[]
  /** In the order that DSH layers them: the plugin under development comes last, and so wins. */
  bundles: Bundle[]
  providers: Record<string, Provider>
  defaultModel: { provider: string; model: string }
  /** Config values for the bundles' rows, by row id. */
  config: Settings['config']
  /** What plugins find in the host's environment, unless the user has set it. */
  variables: Record<string, string>
}

export function describeProfile(
  settings: Settings,
  bundles: Bundle[],
  dialect: Dialect = VLLM_DIALECT,
): ProfileDescription {
  const { baseUrl, systemone } = settings.model
  return {
    name: 'web',
    bundles,
    providers: {
      [LOCAL_PROVIDER]: localProvider(settings.model, dialect),
      [QWEN_PROVIDER]: { apiKeyEnv: 'QWEN_TOKEN_PLAN_API_KEY' },
    },
    defaultModel: { provider: LOCAL_PROVIDER, model: settings.model.name },
    config: settings.config,
    variables: { MODEL_SERVER_URL: baseUrl, SYSTEMONE_URL: `${baseUrl}/systemone`, SYSTEMONE_MODEL: systemone },
  }
}

function localProvider(
  { baseUrl, name, systemone, contextWindow, maxTokens, label, followsServer }: ModelSettings,
  dialect: Dialect,
): Provider {
  return {
    displayName: label,
    api: 'openai-completions',
    baseURL: baseUrl,
    apiKeyEnv: 'LOCAL_API_KEY',
    keyOptional: true,
    // A provider's length does not change, and asking it every few seconds would use up its rate limit.
    followsServer: dialect === VLLM_DIALECT ? followsServer : undefined,
    // A CPU can take many minutes over the first prompt, and says nothing meanwhile.
    timeoutMs: PATIENCE_MS,
    streamIdleTimeoutMs: PATIENCE_MS,
    models: [...new Set([name, systemone])].map((id, at) => ({
      id,
      name: label && (at === 0 ? label : `${label} (second)`),
      contextWindow,
      maxTokens,
      reasoningEfforts: dialect.reasoningEfforts,
    })),
    compat: dialect.compat,
  }
}

export interface HomeFacts {
  /** An existing home keeps its default model. */
  createdByUs: boolean
  adoptedProviders: string[]
  /** Rows that the user had inserted by hand. Their config lives on in the bundle's row. */
  adoptedRows: Row[]
}

/** The rows of the managed block. */
export function blockRows(description: ProfileDescription, home: HomeFacts): Row[] {
  const adopted = home.adoptedProviders.length > 0 ? { adopted: home.adoptedProviders } : {}
  return [
    { id: MODELS_ROW, config: { providers: description.providers, ...adopted } },
    ...(home.createdByUs ? [{ id: DEFAULT_MODEL_ROW, config: description.defaultModel }] : []),
    ...configRows(description.bundles, description.config, home.adoptedRows),
  ]
}

/** Rows that give the bundles' rows the config values of dsh-dev.yml. */
export function configRows(bundles: Bundle[], values: Settings['config'], adopted: Row[] = []): Row[] {
  const rows = bundles.flatMap((bundle) => (bundle.isMountedByAnother ? [] : insertedRows(bundle.patch)))
  const unknown = Object.keys(values).find((id) => !rows.some((row) => row.id === id))
  if (unknown) {
    throw badInput(
      'UNKNOWN_ROW',
      `dsh-dev.yml has config for the row "${unknown}", which the plugin does not insert.`,
      `Put config under a row's id: ${rows.map((row) => row.id).join(', ')}.`,
    )
  }
  return rows.flatMap(({ id = '', config }) => {
    const theirs = adopted.find((row) => row.id === id)?.config as object | undefined
    // A patch replaces a row's whole config, so the bundle's own values are restated.
    return theirs || values[id] ? [{ id, config: { ...(config as object), ...theirs, ...values[id] } }] : []
  })
}
