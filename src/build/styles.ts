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
        const isBound =
          kind === 'import-statement' &&
          ["'", '"'].some((quote) =>
            readFileSync(importer, 'utf8')
              .replace(/from\s+/g, 'from')
              .includes(`from${quote}${path}${quote}`),
          )
        return { path: found.path, suffix: isBound ? AS_TEXT : '' }
      })
      build.onLoad({ filter: /\.css$/ }, ({ path, suffix, pluginData }) => ({
        contents: readFileSync(pluginData?.real ?? path),
        loader: pluginData?.real ? 'local-css' : suffix === AS_TEXT ? 'text' : 'css',
      }))
    },
  }
}

/** Code that puts a plugin's styles in the page, in place of those of its last version. The host removes them by this mark. */
export function styleInjector(packageName: string, css: string): string {
  const [name, text] = [packageName, css.replace(/\/\*# source\w+=.*/, '')].map((value) => JSON.stringify(value))
  return `{ const id = ${name} + '/styles'; document.getElementById(id)?.remove(); const style = Object.assign(document.createElement('style'), { id, textContent: ${text} }); style.dataset.plugin = ${name}; document.head.append(style) } `
}
