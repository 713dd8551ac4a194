// A host in one of its own profiles, with no probe in it: only its command line and the model's wire are used.
import type { StockProfile } from '../host/adapter/profiles.ts'
import { PROVIDERS_ROW, TITLE_ROW } from '../host/adapter/traits.ts'
import type { Host } from '../host/host.ts'
import { type Bundle, LOCAL_PROVIDER, MODELS_ROW, describeProfile } from '../home/description.ts'
import { homeLayout } from '../home/layout.ts'
import { writeNewHome } from '../home/new-home.ts'
import type { Settings } from '../project/settings.ts'

export interface StockHome {
  host: Host
  settings: Settings
  bundles: Bundle[]
  modelUrl: string
}

/** Writes that profile into an empty home. Returns the variables that it needs. */
export async function writeStockHome(
  home: string,
  name: 'sdk' | 'headless',
  stock: StockProfile,
  { host, settings, bundles, modelUrl }: StockHome,
): Promise<NodeJS.ProcessEnv> {
  const isOff = (id = ''): boolean => host.traits.outboundRows.test(id) || id === TITLE_ROW
  const description = describeProfile({ ...settings, model: { ...settings.model, baseUrl: modelUrl } }, bundles)
  const { keyOptional: _key, followsServer: _follows, ...provider } = description.providers[LOCAL_PROVIDER] ?? {}
  const hostRows = [
    ...stock.rows.flatMap(({ id }) => (id && isOff(id) ? { id, disabled: true } : [])),
    // Our own row for providers needs a service that not every profile has.
    { id: MODELS_ROW, disabled: true },
    { id: PROVIDERS_ROW, inject: [], config: { providers: { [LOCAL_PROVIDER]: provider } } },
  ]
  await writeNewHome(homeLayout(home, name), host, { ...description, name, newManifest: stock.manifest, hostRows })
  return { [provider.apiKeyEnv ?? '']: 'unused' }
}
