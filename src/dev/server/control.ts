// `call --dev` loads this, so it imports little.
import { hash } from 'node:crypto'
import { existsSync, realpathSync } from 'node:fs'
import type { Socket } from 'node:net'
import { dirname, join } from 'node:path'
import { openChannel } from '../../host/protocol/channel.ts'
import type { Approval } from '../../host/protocol/probe.ts'
import { redactor } from '../../report/redactor.ts'
import { DevError, Exit, messageOf, unlessBroken } from '../../util/errors.ts'
import { statePath, userPath } from '../../util/paths.ts'
import { listenPrivately, connectTo, readRegistration } from '../../util/private-socket.ts'
import type { RunOptions, DevApi } from './dev-api.ts'

type Method = 'status' | 'settled' | 'logs' | 'call' | 'turn' | 'prompt'

interface Client {
  approve(approval: Approval): Promise<boolean> | boolean
}

type Answer = { value: unknown } | { error: Pick<DevError, 'exitCode' | 'code' | 'message' | 'nextStep'> }

/** A function cannot cross the socket, so the client passes `approve: 'ask'` and is called back. */
type OverSocket<Args> = {
  [At in keyof Args]: RunOptions extends Args[At]
    ? (Omit<RunOptions, 'approve'> & { approve?: boolean | 'ask' | undefined }) | Args[At]
    : Args[At]
}

/** A dev server in this process or in another. */
export interface DevHandle extends Disposable {
  ask<Name extends Method>(
    name: Name,
    ...args: OverSocket<Parameters<DevApi[Name]>>
  ): Promise<Awaited<ReturnType<DevApi[Name]>>>
  isGone(): boolean
}

function registrationPath(dir: string): string {
  return statePath('running', hash('sha256', dir).slice(0, 24))
}

/** Lets this user's other commands reach the server, from the folder of any of its plugins. */
export async function serveControl(devApi: DevApi, dirs: string[]): Promise<Disposable> {
  const serve = (socket: Socket): void => {
    const ask = async (name: Method, args: unknown[]): Promise<Answer> => {
      const localArgs = args.map((arg) => {
        const asksClient = arg === args.at(-1) && (arg as { approve?: unknown } | null)?.approve === 'ask'
        if (asksClient) return { ...(arg as object), approve: (approval: Approval) => client.approve(approval) }
        // JSON has turned undefined into null.
        return arg ?? undefined
      })
      try {
        return { value: await Reflect.apply(devApi[name], devApi, localArgs) }
      } catch (error) {
        const { exitCode = Exit.failed, code = 'UNEXPECTED', nextStep = '' } = error as Partial<DevError>
        return { error: { exitCode, code, nextStep, message: redactor.redact(messageOf(error)) } }
      }
    }
    const client = openChannel<Client>(socket.unref(), { ask })
  }
  const listeners = await Promise.all([...new Set(dirs)].map((dir) => listenPrivately(registrationPath(dir), serve)))
  return {
    [Symbol.dispose]() {
      for (const listener of listeners) listener[Symbol.dispose]()
    },
  }
}

/** The `dev` of the folder that is named, or of the nearest one around the current folder. */
export async function reachDev(named: string[] | undefined, client: Client): Promise<DevHandle | undefined> {
  const start = named?.[0] ?? process.env.PLUGIN_DIR
  let dir = unlessBroken(() => realpathSync(userPath(start || '.'))) ?? '/'
  // The search stops at the first package, since a dev server for a folder above it may not include that package.
  while (!start && !existsSync(registrationPath(dir)) && !existsSync(join(dir, 'package.json')) && dir !== dirname(dir))
    dir = dirname(dir)
  const socket = await connectTo(readRegistration(registrationPath(dir)))
  if (!socket) return undefined
  const remote = openChannel<{ ask(name: string, args: unknown[]): Answer }>(socket, client)
  return {
    async ask(name, ...args) {
      const answer = await remote.ask(name, args)
      if ('value' in answer) return answer.value as never
      const { exitCode, code, message, nextStep } = answer.error
      throw new DevError(exitCode, code, message, nextStep)
    },
    isGone: () => socket.destroyed,
    [Symbol.dispose]() {
      socket.destroy()
    },
  }
}
