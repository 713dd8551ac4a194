import type { Config, Provider } from '../host/inside/rows/models.ts'
import type { ModelSettings } from '../model/settings.ts'
import { readText } from '../util/files.ts'
import { rowsInBlock } from './patch/block.ts'
import { LOCAL_PROVIDER, MODELS_ROW } from './description.ts'
import type { HomeLayout } from './layout.ts'

/** The providers that install wrote into a home. */
export function installedProviders(layout: HomeLayout): Record<string, Provider> {
  const row = rowsInBlock(readText(layout.patch) ?? '', layout.patch).find(({ id }) => id === MODELS_ROW)
  return (row?.config as Config | undefined)?.providers ?? {}
}

export function installedModel(
  layout: HomeLayout,
): Pick<ModelSettings, 'baseUrl' | 'name' | 'systemone' | 'contextWindow'> | undefined {
  const { baseURL, models = [] } = installedProviders(layout)[LOCAL_PROVIDER] ?? {}
  const [first, second = first] = models
  return baseURL && first && second
    ? { baseUrl: baseURL, name: first.id, systemone: second.id, contextWindow: first.contextWindow }
    : undefined
}
