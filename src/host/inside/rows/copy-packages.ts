// Runs inside a wheel's executable, as a file by itself: it may import only Node's own modules.
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync, writeSync } from 'node:fs'
import { dirname, join } from 'node:path'

// By hand: the executable's virtual file system does not serve cpSync.
function copy(from: string, to: string): void {
  if (!statSync(from).isDirectory()) return writeFileSync(to, readFileSync(from))
  mkdirSync(to, { recursive: true })
  for (const name of readdirSync(from)) copy(join(from, name), join(to, name))
}

copy(join(dirname(process.argv[1] ?? ''), 'node_modules'), process.env.COPY_TO ?? '')
writeSync(1, 'packages copied\n')
process.exit(0)
