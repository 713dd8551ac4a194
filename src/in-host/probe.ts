import { connect } from 'node:net'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-llm'
import { openChannel } from './channel.ts'
import { inactiveRows, settle } from './fibers.ts'
import type { ProbeMethods } from './protocol.ts'

export const name = 'dsh-dev-probe'

/** Lets the dsh-dev process that started this host look inside it. */
export function apply(ctx: Context, config: { socket: string }): void {
  const methods: ProbeMethods = {
    settle: () => settle(ctx),
    inactiveRows: () => inactiveRows(ctx),
    providers: () =>
      ctx
        .get('llm')
        ?.listProviders()
        .map((provider) => provider.id) ?? [],
  }
  const socket = connect(config.socket).unref()
  openChannel(socket, methods)
  // Whoever started this host is gone, perhaps killed: nobody else would stop it.
  socket.on('close', () => process.kill(process.pid, 'SIGTERM'))
}
