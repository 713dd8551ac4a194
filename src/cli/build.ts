import { relative } from 'node:path'
import { bundlePlugin } from '../plugin/bundler.ts'
import { findPluginDir, readManifest } from '../plugin/plugin.ts'
import { progress } from '../support/terminal.ts'

export default async function (flags: { plugin?: string }): Promise<void> {
  // As a package's build script it means that package, whatever PLUGIN_DIR says.
  const isBuildScript = process.env.npm_lifecycle_script === 'dsh-dev build'
  const dir = findPluginDir(flags.plugin ?? (isBuildScript ? '.' : undefined), 'none')
  const files = await bundlePlugin(dir, readManifest(dir))
  progress(
    `Built ${files
      .filter((file) => file.endsWith('.js'))
      .map((file) => relative(dir, file))
      .join(', ')}`,
  )
}
