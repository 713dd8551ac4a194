import { onFileAccess } from './file-access.ts'
import { tell } from './tell.ts'

/** Tells of the files in `dirs` that the host reads as data, such as skills and presets, and of those that it writes. */
export function traceReads(dirs: string[]): void {
  const told = new Set<string>()
  onFileAccess((path, access, method) => {
    const isContent = access === 'write' || /^(readFile|readdir|open|createReadStream)$/.test(method)
    const dir = isContent ? dirs.find((one) => path.startsWith(`${one}/`)) : undefined
    if (!dir || told.has(access + path) || /\/node_modules\/|\.map$|\/package\.json$/.test(path.slice(dir.length)))
      return
    told.add(access + path)
    tell((events) => events.fileUsed(path, access))
  })
}
