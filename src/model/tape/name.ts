import { relative } from 'node:path'
import { digest } from '../../util/files.ts'
import { slugOf } from '../../util/paths.ts'

/** Readable, and with a hash, because two titles may differ only in what a file's name cannot hold. */
export function tapeName(pluginDir: string, { file, titles }: { file: string; titles: string[] }): string {
  return `${slugOf(titles.join(' '), 60) || 'test'}-${digest(relative(pluginDir, file), ...titles).slice(0, 6)}.yml`
}
