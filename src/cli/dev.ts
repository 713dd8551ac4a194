import { type ProjectOptions, resolveProject } from '../project/project.ts'
import { createDevServer } from '../server/create.ts'
import { TERMINAL } from '../server/lines.ts'
import { untilInterrupted } from '../util/interrupt.ts'

export default async function (flags: ProjectOptions & { open: boolean }): Promise<void> {
  const open = flags.open && process.stdout.isTTY
  await using server = createDevServer(resolveProject(flags, 'example'), { logger: TERMINAL, open })
  server.on('url', (url) => console.log(`Open ${url}`))
  await server.listen()
  await untilInterrupted()
}
