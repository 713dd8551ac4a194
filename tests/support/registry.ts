import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { listen, sendJson } from '../../src/util/http.ts'

/** A package registry on loopback that holds `packages`: `{ manifest, tarball }` each. */
export async function startRegistry(packages) {
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.slice(1))
    if (path.startsWith('tarballs/')) return response.end(readFileSync(packages[parseInt(path.slice(9))].tarball))
    const versions = packages.flatMap(({ manifest, tarball }, index) => {
      if (manifest.name !== path) return []
      const integrity = tarball && `sha512-${createHash('sha512').update(readFileSync(tarball)).digest('base64')}`
      return [[manifest.version, { ...manifest, dist: { integrity, tarball: `${url}tarballs/${index}.tgz` } }]]
    })
    if (versions.length === 0) return sendJson(response, 404, { error: 'Not found' })
    const time = Object.fromEntries(versions.map(([version]) => [version, '2020-01-01T00:00:00.000Z']))
    sendJson(response, 200, {
      name: path,
      time,
      'dist-tags': { latest: versions.at(-1)[0] },
      versions: Object.fromEntries(versions),
    })
  })
  const listening = await listen(server)
  const url = `http://127.0.0.1:${listening.port}/`
  return { ...listening, url }
}
