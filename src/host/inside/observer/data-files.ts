import { onFileAccess } from '../internals/node/file-access.ts'
import { emit } from './stream.ts'

const READS_CONTENT = /^(readFile|readdir|open|createReadStream)$/
const NO_DATA = /\/node_modules\/|\.map$|\/package\.json$/

/** Reports the files in `dirs` that the host reads as data, such as skills and presets, and those that it writes. */
export function traceDataFiles(dirs: string[]): void {
  const reported = new Set<string>()
  onFileAccess((path, access, method) => {
    if (access === 'read' && !READS_CONTENT.test(method)) return
    const dir = dirs.find((one) => path.startsWith(`${one}/`))
    if (!dir || reported.has(access + path) || NO_DATA.test(path.slice(dir.length))) return
    reported.add(access + path)
    emit({ type: 'data-file', path, access })
  })
}
