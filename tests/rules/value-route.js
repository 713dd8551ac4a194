import fs from 'node:fs'
import { resolveDshHome } from '@deepseek-ai/dsh-home-paths'

/** Serves one value at `path`. A POST sets it to the query, or gets a 404 if there is no `write`. */
export function serveValue(ctx, path, { read, write }) {
  const handler = ({ method, url }, response) => {
    if (method === 'POST' && !write) return response.writeHead(404).end()
    if (method === 'POST') write(url.split('?')[1])
    response.end(read())
  }
  ctx.inject(['webServer'], (web) => {
    web.effect(() => web.webServer.register({ kind: 'exact', path, handler }))
  })
}

export function inFile(name) {
  const file = `${resolveDshHome()}/${name}`
  return {
    read: () => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : 'Oslo'),
    write: (value) => fs.writeFileSync(file, value),
  }
}
