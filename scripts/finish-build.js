// What is left after tsdown: the libraries in src/vendor, the plugins that come with dsh-dev, and the lock for its images.
import { copyFileSync, readFileSync, readdirSync } from 'node:fs'
import { findPackageJSON } from 'node:module'
import { basename } from 'node:path'
import { build } from 'esbuild'
import { packagePath } from '../dist/util/paths.js'

// Nearly every command loads these. Node takes three times as long over their 230 files as over one file for each.
for (const name of readdirSync(packagePath('src/vendor')).map((file) => basename(file, '.ts'))) {
  const licence = readFileSync(findPackageJSON(name, import.meta.url).replace(/package\.json$/, 'LICENSE'), 'utf8')
  await build({
    entryPoints: [packagePath('src/vendor', `${name}.ts`)],
    outfile: packagePath('dist/vendor', `${name}.js`),
    absWorkingDir: packagePath(),
    bundle: true,
    format: 'esm',
    // This picks yaml's ES build. Its build for Node reads process.env for each token, which slows a long tape.
    platform: 'neutral',
    mainFields: ['module', 'main'],
    banner: { js: `/*!\n${licence}*/` },
  })
}

const { bundlePlugin } = await import('../dist/build/bundler.js')
const { readManifest } = await import('../dist/project/plugin.js')
for (const name of readdirSync(packagePath('plugins')).filter((entry) => !entry.startsWith('.'))) {
  const dir = packagePath('plugins', name)
  await bundlePlugin({ dir, manifest: readManifest(dir) })
}

// npm leaves a file of that name out of every package, and an installed dsh-dev builds the images too.
copyFileSync(packagePath('package-lock.json'), packagePath('dist/image-lock.json'))
