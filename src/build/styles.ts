import { readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Plugin as BuildPlugin } from 'esbuild'
import { slugOf } from '../util/paths.ts'

const AS_TEXT = '?text'

/**
 * `import './x.css'` styles the page, `import text from './x.css'` gives the text, and `x.module.css` gives class names.
 * esbuild names a class after its file, and all plugins share one page, so each file goes by its package's name too.
 */
export function styleImports(packageName: string): BuildPlugin {
  return {
    name: 'styles',
    setup(build) {
      build.onResolve({ filter: /\.css$/ }, async ({ path, importer, kind, resolveDir, pluginData }) => {
        if (pluginData === AS_TEXT) return undefined
        const found = await build.resolve(path, { kind, resolveDir, importer, pluginData: AS_TEXT })
        if (found.errors.length > 0) return { errors: found.errors }
        if (found.external) return found
        if (path.endsWith('.module.css'))
          return {
            path: join(dirname(found.path), `${slugOf(packageName, 60)}-${basename(found.path)}`),
            pluginData: { real: found.path },
          }
        const isText = kind === 'import-statement' && importsValueFrom(importer, path)
        return { path: found.path, suffix: isText ? AS_TEXT : '' }
      })
      build.onLoad({ filter: /\.css$/ }, ({ path, suffix, pluginData }) => {
        if (pluginData?.real) return { contents: readFileSync(pluginData.real), loader: 'local-css' }
        return { contents: readFileSync(path), loader: suffix === AS_TEXT ? 'text' : 'css' }
      })
    },
  }
}

/** Whether the importer has `import x from 'path'`, and not only `import 'path'`. */
function importsValueFrom(importer: string, path: string): boolean {
  const source = readFileSync(importer, 'utf8').replace(/from\s+/g, 'from')
  return source.includes(`from'${path}'`) || source.includes(`from"${path}"`)
}

/**
 * Code that puts a plugin's styles in the page, in place of those of its last version. The host finds them by
 * `data-plugin` when it unloads the plugin.
 */
export function styleInjector(packageName: string, css: string): string {
  const name = JSON.stringify(packageName)
  const text = JSON.stringify(css.replace(/\/\*# source\w+=.*/, ''))
  return `{ const id = ${name} + '/styles'; document.getElementById(id)?.remove(); const style = Object.assign(document.createElement('style'), { id, textContent: ${text} }); style.dataset.plugin = ${name}; document.head.append(style) } `
}
