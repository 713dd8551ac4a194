import type { Project } from '../../project/project.ts'
import { DevServer } from './dev-server.ts'
import { type Logger, logEvents } from './lines.ts'
import { openLocalEnvironment } from './local-environment.ts'

export interface DevServerOptions {
  /** Gets the events as lines, worded as `dsh-dev dev` prints them. Without one the server prints nothing. */
  logger?: Logger
  /** Closes the server. */
  signal?: AbortSignal
  /** Opens the Web UI in a browser. */
  open?: boolean
}

/** The server behind `dsh-dev dev`. Add listeners, then call `listen()`. */
export function createDevServer(project: Project, { logger, signal, open = false }: DevServerOptions = {}): DevServer {
  const server = new DevServer(project.options, (changed) => openLocalEnvironment(changed ?? project, open && !changed))
  if (logger) logEvents(server, logger)
  signal?.throwIfAborted()
  signal?.addEventListener('abort', () => server.close(), { once: true })
  return server
}
