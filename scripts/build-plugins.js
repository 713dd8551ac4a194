// Builds the plugins that come with dsh-dev, with the bundler that has just been built.
import { readdirSync } from 'node:fs'
import { bundlePlugin } from '../dist/plugin/bundler.js'
import { readManifest } from '../dist/plugin/plugin.js'
import { packagePath } from '../dist/support/paths.js'

for (const name of readdirSync(packagePath('plugins')).filter((entry) => !entry.startsWith('.'))) {
  const dir = packagePath('plugins', name)
  await bundlePlugin(dir, readManifest(dir))
}
