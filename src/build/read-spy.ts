// Loaded into each Node process of a build that is not ours, to tell which files that build really uses.
import { appendFileSync } from 'node:fs'
import { onFileAccess } from '../in-host/file-access.ts'

const log = process.env.DSH_DEV_BUILD_LOG
const used = { read: new Set<string>(), write: new Set<string>() }

if (log) {
  onFileAccess((path, access, method) => {
    // Whoever looks for a file asks for many that it has no use for.
    if (!/stat|access|exists/.test(method) && !path.includes('/node_modules/')) used[access].add(path)
  })
  process.on('exit', () => {
    try {
      appendFileSync(log, `${JSON.stringify({ read: [...used.read], write: [...used.write] })}\n`)
    } catch {
      // A daemon has outlived the build.
    }
  })
}
