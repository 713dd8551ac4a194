import { createServer } from 'node:http'
import { isSignedIn, newToken, sameToken, signsIn } from '../../host/inside/rows/door.ts'
import type { Project } from '../../project/project.ts'
import { serveControl } from '../server/control.ts'
import { DevServer } from '../server/dev-server.ts'
import { Workbench } from '../server/workbench.ts'
import { listen } from '../../util/http.ts'
import { inspectorHandler } from './handler.ts'

const REFUSAL = 'The inspector can run tools, so it needs the URL that "dsh-dev dev" printed.\n'

/** Starts a dev server with all that looks into it: the inspector's page, and the socket for other commands. */
export async function startDevtools(
  server: DevServer,
  project: Project,
  onInspector: (url: string) => void,
): Promise<AsyncDisposable> {
  const bench = new Workbench(server)
  // It outlasts each host, so it has a port of its own, and keeps every token that the Web UI has had.
  const tokens: string[] = []
  const accepts = (offered: string): boolean => tokens.some((token) => sameToken(offered, token))
  const inspect = inspectorHandler(bench, () => server.url)
  const page = await listen(
    createServer((request, response) => {
      if (signsIn(accepts, request, response)) return
      if (isSignedIn(accepts, request.headers)) inspect(request, response, request.url ?? '/')
      else response.writeHead(401, { 'content-type': 'text/plain' }).end(REFUSAL)
    }),
  )
  const admit = (url?: string): void => {
    tokens.push((url && new URL(url).searchParams.get('token')) || newToken())
    if (tokens.length === 1) onInspector(`http://127.0.0.1:${page.port}/?token=${tokens[0]}`)
  }
  server.on('url', admit).once('failure', () => tokens.length === 0 && admit())
  let control: Disposable | undefined
  const stop = async (): Promise<void> => {
    control?.[Symbol.dispose]()
    await page[Symbol.asyncDispose]()
    await server.close()
  }
  try {
    await server.listen()
    // Only now is it known to be the one dev of this project.
    control = await serveControl(bench, [project.dir, ...project.plugins.map(({ dir }) => dir)])
  } catch (error) {
    await stop()
    throw error
  }
  return { [Symbol.asyncDispose]: stop }
}
