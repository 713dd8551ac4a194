import { homedir } from 'node:os'
import type { RawView, ViewRequest } from '../in-host/protocol.ts'
import type { KnownValues } from '../model/tape/mask.ts'
import type { Plugin } from '../plugin/plugin.ts'
import { failed } from '../support/errors.ts'
import { interruptible } from '../support/interrupt.ts'
import { type View, viewOf } from '../view/view.ts'
import type { Instance } from './instance.ts'
import { logText } from './silent-faults.ts'

/** What differs between this instance and the next, and what must never be written down. */
export function knownValues(instance: Instance, plugin?: Plugin): KnownValues {
  return {
    ...instance.secrets(),
    user: homedir(),
    cwd: instance.workspace,
    home: instance.home,
    tmp: instance.tmp,
    root: instance.root,
    ui: new URL(instance.url).host,
    ...(plugin ? { plugin: plugin.dir } : {}),
  }
}

/** Asks a running host for all that a model could read there. */
export async function takeView(
  instance: Instance,
  known: KnownValues,
  request: ViewRequest,
): Promise<{ view: View; raw: RawView }> {
  const raw = await interruptible(
    instance.probe.readView(request).catch((error: Error) => {
      throw failed(
        'VIEW_FAILED',
        `The host cannot put a prompt together: ${error.message}`,
        'Mend that: no session could start.',
      )
    }),
  )
  const [down] = raw.mcpServersDown
  if (down) {
    const why = instance.logs.find(({ text }) => text.includes(`mcp-client(${down})`))
    throw failed(
      'MCP_DOWN',
      `The MCP server "${down}" is down, so its tools are unknown.${why ? ` ${logText(why)}` : ''}`,
      'Start it, or correct its config.',
    )
  }
  return { raw, view: viewOf(raw, known) }
}
