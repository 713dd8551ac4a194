import { DEFAULT_MODEL_ROW, PROVIDERS_ROW } from '../../host/adapter/traits.ts'
import { readText } from '../../util/files.ts'
import { parseYaml } from '../../util/yaml.ts'
import type { HomeLayout } from '../layout.ts'

type UserSettings = Record<
  string,
  { providers?: Record<string, object | null>; provider?: string; model?: string } | null
>

/** One line for each thing that install writes and that the home's `settings.yaml` overrides. */
export function settingsOverrides(
  layout: HomeLayout,
  providers: string[],
  defaultModel?: { provider: string; model: string },
): string[] {
  const settings = parseYaml(readText(layout.settings) ?? '', layout.settings) as UserSettings | null
  const lines = providers.flatMap((name) => {
    const keys = Object.keys(settings?.[PROVIDERS_ROW]?.providers?.[name] ?? {})
    return keys.length > 0 ? [`${layout.settings} overrides ${keys.join(', ')} of the provider "${name}".`] : []
  })
  const chosen = settings?.[DEFAULT_MODEL_ROW]
  if (defaultModel && chosen && (chosen.provider !== defaultModel.provider || chosen.model !== defaultModel.model)) {
    lines.push(`${layout.settings} overrides the default model with ${chosen.provider}/${chosen.model}.`)
  }
  return lines
}
