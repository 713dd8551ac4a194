import { join } from 'node:path'
import { fetchSignedIn } from '../host/web-ui/requests.ts'
import { entryFiles } from '../project/entries.ts'
import type { Package } from '../project/plugin.ts'
import { placeInSource } from '../report/location.ts'
import { type Place, unlessBroken } from '../util/errors.ts'
import { readText } from '../util/files.ts'

/** The plugin's browser code, as far as it stands unchanged in the script that a host serves. */
export function servedCode({ dir, manifest }: Package): { file: string; own: string } {
  const file = join(dir, entryFiles(manifest).get('./client') ?? '')
  return { file, own: (unlessBroken(() => readText(file, 64)) ?? '').replace(/^\/\/# source.*$/gm, '').trimEnd() }
}

/** The plugin's own places in a stack from the page, where its script may be one of several in a file. */
export async function placesInPage(hostUrl: string, stack: string, plugin: Package): Promise<Place[]> {
  const { file, own } = servedCode(plugin)
  const firstLines = new Map<string, number>()
  const places: Place[] = []
  for (const [, path = '', line, column] of own ? stack.matchAll(/https?:\/\/[^/\s]+(\/\S+?):(\d+):(\d+)\)?$/gm) : []) {
    if (!firstLines.has(path)) {
      const script = await fetchSignedIn(hostUrl, path).then(
        (reply) => reply.text(),
        () => '',
      )
      firstLines.set(path, script.includes(own) ? script.slice(0, script.indexOf(own)).split('\n').length : NaN)
    }
    const ownLine = Number(line) - (firstLines.get(path) ?? NaN) + 1
    if (ownLine >= 1 && ownLine <= own.split('\n').length)
      places.push(placeInSource({ file, line: ownLine, column: Number(column) }))
  }
  return places
}
