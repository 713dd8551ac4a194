// What is left after tsdown: the plugins that come with dsh-dev, and the lock for its images.
import { copyFileSync, readdirSync } from 'node:fs'
import { bundlePlugin } from '../dist/build/bundler.js'
import { readManifest } from '../dist/project/plugin.js'
import { packagePath } from '../dist/util/paths.js'

for (const name of readdirSync(packagePath('plugins')).filter((entry) => !entry.startsWith('.'))) {
  const dir = packagePath('plugins', name)
  await bundlePlugin({ dir, manifest: readManifest(dir) })
}

// npm leaves a file of that name out of every package, and an installed dsh-dev builds the images too.
copyFileSync(packagePath('package-lock.json'), packagePath('dist/image-lock.json'))
