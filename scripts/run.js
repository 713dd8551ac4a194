// Runs one of the TypeScript scripts here. Node 22 strips types, but does not know `using`.
import { readFileSync } from 'node:fs'
import { registerHooks } from 'node:module'
import { fileURLToPath } from 'node:url'
import { transformSync } from 'esbuild'

registerHooks({
  load(url, context, next) {
    if (!url.endsWith('.ts')) return next(url, context)
    const { code } = transformSync(readFileSync(fileURLToPath(url), 'utf8'), { loader: 'ts', target: 'node22' })
    return { format: 'module', source: code, shortCircuit: true }
  },
})

const [name] = process.argv.splice(2, 1)
await import(`./${name}.ts`)
