import type { IncomingMessage, ServerResponse } from 'node:http'
import { redactor } from '../../report/redactor.ts'
import { DevApi } from '../server/dev-api.ts'
import { DevError, messageOf } from '../../util/errors.ts'
import { readText } from '../../util/files.ts'
import { readBody, sendJson } from '../../util/http.ts'
import { packagePath } from '../../util/paths.ts'
import { type InspectorApi, inspectorApi } from './api.ts'
import { STYLE } from './style.ts'

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>dsh-dev inspector</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
<script type="module" src="main.js"></script>
</html>
`

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'",
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
}

/** A busy host changes hundreds of times a second. */
const NOTIFY_INTERVAL_MS = 200

export type InspectorHandler = (request: IncomingMessage, response: ServerResponse, path: string) => void

/** Serves the inspector to a request that is known to be signed in. `path` is from wherever it is mounted. */
export function inspectorHandler(devApi: DevApi, webUi: () => string | undefined): InspectorHandler {
  const api = inspectorApi(devApi, webUi)
  const pages = new Set<ServerResponse>()
  let timer: NodeJS.Timeout | undefined
  devApi.on('change', () => {
    timer ??= setTimeout(() => {
      timer = undefined
      for (const page of pages) page.write('data: change\n\n')
    }, NOTIFY_INTERVAL_MS).unref()
  })

  const serve = async (request: IncomingMessage, response: ServerResponse, path: string): Promise<unknown> => {
    const send = (type: string, text: string): unknown =>
      response.writeHead(200, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(text)
    const name = path.slice(1)
    if (name === '') return send('text/html', PAGE)
    if (name === 'style.css') return send('text/css', STYLE)
    const script = /^[\w-]+\.js$/.test(name) && readText(packagePath('dist/dev/inspector/page', name))
    if (script) return send('text/javascript', script.replace(/^\/\/# source.*/m, ''))
    if (name === 'events') {
      response.writeHead(200, { ...HEADERS, 'content-type': 'text/event-stream' }).write('retry: 500\n\n')
      pages.add(response)
      return response.on('close', () => pages.delete(response))
    }
    const method = name.replace(/^api\//, '') as keyof InspectorApi
    if (request.method !== 'POST' || !Object.hasOwn(api, method)) return response.writeHead(404).end()
    const args = JSON.parse(String(await readBody(request, 2 ** 24)))
    return sendJson(response, 200, { value: await Reflect.apply(api[method], api, args) })
  }
  return (request, response, path) => {
    serve(request, response, path).catch((error: unknown) => {
      const { nextStep = '' } = error as Partial<DevError>
      sendJson(response, 200, { error: redactor.redact(`${messageOf(error)} ${nextStep}`.trim()) })
    })
  }
}
