import { relative } from 'node:path'
import { bundlePlugin } from '../../build/bundler.ts'
import { OWN_BUILD } from '../../build/dependencies.ts'
import { locate, pluginDirsOf } from '../../project/locate.ts'
import { readManifest } from '../../project/plugin.ts'
import { progress } from '../../report/terminal.ts'

export default async function (flags: { plugin?: string[] }): Promise<void> {
  // As a package's build script it means that package, whatever PLUGIN_DIR says.
  const isBuildScript = process.env.npm_lifecycle_script === OWN_BUILD
  for (const dir of locate(flags.plugin ?? (isBuildScript ? '.' : undefined), 'none').flatMap(pluginDirsOf)) {
    const files = await bundlePlugin({ dir, manifest: readManifest(dir) })
    const scripts = files.filter((file) => file.endsWith('.js')).map((file) => relative(dir, file))
    progress(`Built ${scripts.join(', ')}`)
  }
}
