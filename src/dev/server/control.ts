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
import type { Asked, Workbench } from './workbench.ts'

type Served = 'status' | 'settled' | 'logs' | 'call' | 'turn' | 'prompt'

interface Asker {
  approve(approval: Approval): Promise<boolean> | boolean
}

type Answer = { value: unknown } | { error: Pick<DevError, 'exitCode' | 'code' | 'message' | 'nextStep'> }

type OverSocket<Args> = {
  [At in keyof Args]: Asked extends Args[At]
    ? (Omit<Asked, 'approve'> & { approve?: boolean | 'ask' | undefined }) | Args[At]
    : Args[At]
}

/** A dev server in this process or in another. */
export interface DevHandle extends Disposable {
  ask<Name extends Served>(
    name: Name,
    ...args: OverSocket<Parameters<Workbench[Name]>>
  ): Promise<Awaited<ReturnType<Workbench[Name]>>>
  isGone(): boolean
}

function registrationPath(dir: string): string {
  return statePath('running', hash('sha256', dir).slice(0, 24))
}

/** Lets this user's other commands reach the server, from the folder of any of its plugins. */
export async function serveControl(bench: Workbench, dirs: string[]): Promise<Disposable> {
  const serve = (socket: Socket): void => {
    const ask = async (name: Served, args: unknown[]): Promise<Answer> => {
      const withAsking = args.map((arg) =>
        (arg as { approve?: unknown } | null)?.approve === 'ask' && arg === args.at(-1)
          ? { ...(arg as object), approve: (approval: Approval) => asker.approve(approval) }
          : (arg ?? undefined),
      )
      try {
        return { value: await Reflect.apply(bench[name], bench, withAsking) }
      } catch (error) {
        const { exitCode = Exit.failed, code = 'UNEXPECTED', nextStep = '' } = error as Partial<DevError>
        return { error: { exitCode, code, nextStep, message: redactor.redact(messageOf(error)) } }
      }
    }
    const asker = openChannel<Asker>(socket.unref(), { ask })
  }
  const registrations = await Promise.all(
    [...new Set(dirs)].map((dir) => listenPrivately(registrationPath(dir), serve)),
  )
  return { [Symbol.dispose]: () => registrations.forEach((registration) => registration[Symbol.dispose]()) }
}

/** The `dev` of the folder that is named, or of the nearest one around the current folder. */
export async function reachDev(named: string[] | undefined, asker: Asker): Promise<DevHandle | undefined> {
  const start = named?.[0] ?? process.env.PLUGIN_DIR
  let dir = unlessBroken(() => realpathSync(userPath(start || '.'))) ?? '/'
  // Not past another package: a dev for a folder above it need not have that one in it.
  while (!start && !existsSync(registrationPath(dir)) && !existsSync(join(dir, 'package.json')) && dir !== dirname(dir))
    dir = dirname(dir)
  const socket = await connectTo(readRegistration(registrationPath(dir)))
  if (!socket) return undefined
  const remote = openChannel<{ ask(name: string, args: unknown[]): Answer }>(socket, asker)
  return {
    async ask(name, ...args) {
      const answer = await remote.ask(name, args)
      if ('value' in answer) return answer.value as never
      const { exitCode, code, message, nextStep } = answer.error
      throw new DevError(exitCode, code, message, nextStep)
    },
    isGone: () => socket.destroyed,
    [Symbol.dispose]: () => void socket.destroy(),
  }
}
