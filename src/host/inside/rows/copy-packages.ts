// Runs inside a wheel's executable, as a file by itself: it may import only Node's own modules.
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync, writeSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

// By hand: the executable's virtual file system does not serve cpSync.
function copy(from: string, to: string): void {
  if (!statSync(from).isDirectory()) return writeFileSync(to, readFileSync(from))
  mkdirSync(to, { recursive: true })
  for (const name of readdirSync(from)) copy(join(from, name), join(to, name))
}

// The program is beside its packages in some wheels, and among them in others.
const places = createRequire(process.argv[1] ?? '').resolve.paths('@deepseek-ai/dsh') ?? []
const modules = places.find((place) => existsSync(join(place, '@deepseek-ai/dsh/package.json')))
if (!modules) throw new Error('It holds no package @deepseek-ai/dsh.')
copy(modules, process.env.COPY_TO ?? '')
writeSync(1, 'packages copied\n')
process.exit(0)
