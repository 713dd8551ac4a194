import { once } from 'node:events'
import type { Socket } from 'node:net'
import { Writable } from 'node:stream'
import { WriteStream } from 'node:tty'
import { bundlesOfProject } from '../home/needed.ts'
import { chooseHost, forgetSaid } from '../project/host-choice.ts'
import { resolveProject } from '../project/project.ts'
import { openChannel } from '../protocol/channel.ts'
import { askThrough } from '../report/confirm.ts'
import { bootAhead, offerSpare } from '../runtime/ahead.ts'
import { provenHost } from '../runtime/contract/proof.ts'
import { interruptible, interruption, stoppedBy } from '../util/interrupt.ts'
import { listenPrivately } from '../util/rendezvous.ts'
import { TIMED_OUT, within } from '../util/timeout.ts'
import type { Caller, Keeper, Warmth } from '../warm/client.ts'
import { runCommand } from './run.ts'

interface Plan extends Warmth {
  card: string
  ttys: Record<'stdin' | 'stdout' | 'stderr', boolean | undefined>
}

const IDLE_MS = Number(process.env.DSH_DEV_WARM_SECONDS || 300) * 1000

/** The next `call` or `surface`, started ahead of need: it boots a host, runs one command as its caller would, and ends. */
export default async function (json: string): Promise<void> {
  const { card, ttys, ...flags }: Plan = JSON.parse(json)
  const project = resolveProject(flags)
  const host = await provenHost(chooseHost(project))
  await using spare = bootAhead({ ...project, host, bundles: await bundlesOfProject(project, host) })
  if (!spare) return
  offerSpare(spare)
  const connected = Promise.withResolvers<Socket>()
  let socket: Socket | typeof TIMED_OUT
  {
    using _card = await listenPrivately(
      card,
      { plugin: project.dir, host: host.version, since: Date.now() },
      connected.resolve,
    )
    await Promise.all([import('./call.ts'), import('./surface.ts'), import('../build/bundler.ts')])
    socket = await interruptible(within(IDLE_MS, connected.promise))
  }
  if (socket === TIMED_OUT) return
  const gone = new AbortController()
  let running = Promise.resolve(0)
  const keeper: Keeper = {
    run: (argv) => (running = stoppedBy(gone.signal, () => runCommand(argv))),
  }
  const caller = openChannel<Caller>(socket, keeper)
  for (const name of ['stdout', 'stderr'] as const) {
    const stream = new Writable({
      decodeStrings: false,
      write: (text, _encoding, done) => (void caller.write(name, String(text)).catch(() => {}), done()),
    })
    const colours = ttys[name] ? { isTTY: true, getColorDepth: WriteStream.prototype.getColorDepth } : {}
    Object.defineProperty(process, name, { value: Object.assign(stream, colours) })
  }
  Object.assign(process.stdin, { isTTY: ttys.stdin })
  askThrough((question) => caller.confirm(question))
  forgetSaid()
  await once(socket, 'close')
  gone.abort(interruption())
  await running
}
