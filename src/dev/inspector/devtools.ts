import { createServer } from 'node:http'
import { isSignedIn, newToken, sameToken, signsIn } from '../../host/inside/rows/sign-in.ts'
import type { Project } from '../../project/project.ts'
import { serveControl } from '../server/control.ts'
import { DevServer } from '../server/dev-server.ts'
import { DevApi } from '../server/dev-api.ts'
import { listen } from '../../util/http.ts'
import { inspectorHandler } from './handler.ts'

const REFUSAL = 'The inspector can run tools, so it needs the URL that "dsh-dev dev" printed.\n'

/** Starts a dev server with the inspector's page, and the socket through which other commands reach it. */
export async function startDevtools(
  server: DevServer,
  project: Project,
  onInspector: (url: string) => void,
): Promise<AsyncDisposable> {
  const devApi = new DevApi(server)
  // The inspector outlives each host, so it has its own port, and accepts every token that the Web UI has had.
  const tokens: string[] = []
  const accepts = (offered: string): boolean => tokens.some((token) => sameToken(offered, token))
  const inspect = inspectorHandler(devApi, () => server.url)
  const page = await listen(
    createServer((request, response) => {
      if (signsIn(accepts, request, response)) return
      if (isSignedIn(accepts, request.headers)) inspect(request, response, request.url ?? '/')
      else response.writeHead(401, { 'content-type': 'text/plain' }).end(REFUSAL)
    }),
  )
  const acceptToken = (url?: string): void => {
    tokens.push((url && new URL(url).searchParams.get('token')) || newToken())
    if (tokens.length === 1) onInspector(`http://127.0.0.1:${page.port}/?token=${tokens[0]}`)
  }
  server.on('url', acceptToken)
  // If the first start fails there is no Web UI, and the inspector needs a token of its own.
  server.once('failure', () => {
    if (tokens.length === 0) acceptToken()
  })
  let control: Disposable | undefined
  const stop = async (): Promise<void> => {
    control?.[Symbol.dispose]()
    await page[Symbol.asyncDispose]()
    await server.close()
  }
  try {
    await server.listen()
    // After listen(), which takes the lock that makes this the project's only dev server.
    control = await serveControl(devApi, [project.dir, ...project.plugins.map(({ dir }) => dir)])
  } catch (error) {
    await stop()
    throw error
  }
  return { [Symbol.asyncDispose]: stop }
}
