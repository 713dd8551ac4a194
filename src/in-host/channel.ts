import type { Socket } from 'node:net'
import { createInterface } from 'node:readline'

// oxlint-disable-next-line typescript/no-explicit-any -- each side's own interface types the arguments
type Methods<T> = { [K in keyof T]: (...args: any[]) => unknown }

export type Remote<T extends Methods<T>> = {
  [K in keyof T]: (...args: Parameters<T[K]>) => Promise<Awaited<ReturnType<T[K]>>>
}

interface Frame {
  id: number
  method?: string
  args?: unknown[]
  result?: unknown
  error?: string
}

/** Two-way calls over a socket, one JSON line each: serves `local`, and returns the other side's methods. */
export function openChannel<Theirs extends Methods<Theirs>>(socket: Socket, local: object): Remote<Theirs> {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>()
  let lastId = 0
  const send = (frame: Frame): void => void socket.write(`${JSON.stringify(frame)}\n`)
  const gone = (): Error => new Error('The host has stopped.')

  const receive = async ({ id, method, args = [], result, error }: Frame): Promise<void> => {
    if (method === undefined) {
      if (error === undefined) waiting.get(id)?.resolve(result)
      else waiting.get(id)?.reject(new Error(error))
      waiting.delete(id)
      return
    }
    try {
      send({ id, result: await Reflect.apply(Reflect.get(local, method), local, args) })
    } catch (thrown) {
      send({ id, error: thrown instanceof Error ? thrown.message : String(thrown) })
    }
  }

  createInterface({ input: socket })
    // A killed peer can leave half a line.
    .on(
      'line',
      (line) =>
        void Promise.resolve(line)
          .then(JSON.parse)
          .then(receive, () => socket.destroy()),
    )
    .on('error', () => socket.destroy())
  socket.on('error', () => socket.destroy())
  socket.on('close', () => waiting.forEach((call) => call.reject(gone())))

  const call = (method: string, args: unknown[]): Promise<unknown> => {
    if (socket.destroyed) return Promise.reject(gone())
    const reply = Promise.withResolvers<unknown>()
    waiting.set(++lastId, reply)
    send({ id: lastId, method, args })
    return reply.promise
  }
  return new Proxy({} as Remote<Theirs>, {
    get: (_target, method: string) => (method === 'then' ? undefined : (...args: unknown[]) => call(method, args)),
  })
}
